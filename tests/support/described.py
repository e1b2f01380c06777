"""Made-up documents of the kinds that a survey holds, each with its title, first author and date."""

from support.front_pages import plain, prose, typeset

KINDS = {
    "well completion report with the operator on top": (typeset("""
        20 30 400 CR 99001
        110 18 c NORTHSTAR PETROLEUM COMPANY
        250 22 c WARRAGUL NO. 7
        300 16 c ATP 901P - QUEENSLAND
        400 18 c WELL COMPLETION REPORT
        470 24 90 OPEN FILE
        680 11 70 Northstar Petroleum Company
        694 11 70 Level 3, 12 Creek Street
        708 11 70 Brisbane QLD 4000
        700 11 r March, 1997""", """
        60 14 c WELL DATA CARD
        100 10 70 Spudded:
        100 10 200 12 November 1996
        115 10 70 Rig released:
        115 10 200 2 December 1996
        130 10 70 Drilling contractor:
        130 10 200 Outback Drilling Pty Ltd"""),
        "WARRAGUL NO. 7, ATP 901P - QUEENSLAND, WELL COMPLETION REPORT",
        "NORTHSTAR PETROLEUM COMPANY", "1997-03"),
    "typed cover with the firm between the parts": (typeset("""
        150 11 c AUTHORITY TO PROSPECT 1234M
        190 11 c BASALT MINES N.L.
        230 11 c FINAL REPORT
        420 11 c by
        450 11 c K.L. O'Rourke & T. McAllister
        700 11 70 Townsville
        700 11 r 14th June 1971"""),
        "AUTHORITY TO PROSPECT 1234M, FINAL REPORT", "K.L. O'Rourke", "1971-06-14"),
    "library form before the cover": (typeset("""
        40 14 c DEPARTMENT OF MINES LIBRARY
        100 10 70 Received: 12 May 1989
        120 10 70 Scanned: 3 March 2004
        140 10 70 Box No: 1977""", """
        200 16 c Exploration Permit 4321, Dingo Gap
        240 16 c Report for the six months ended
        262 16 c 31 December 1988
        500 11 c Prepared for
        516 11 c Big Holdings Limited
        560 11 c Prepared by
        576 11 c Quartz Geological Services
        640 11 c February 1989"""),
        "Exploration Permit 4321, Dingo Gap, Report for the six months ended 31 December 1988",
        "Quartz Geological Services", "1989-02"),
    "letter with a subject": (typeset("""
        40 16 70 Dr. H. Zbinden
        60 9 70 Beratender Geologe
        72 9 70 Seestrasse 12, 8700 Küsnacht
        84 9 70 Telefon 051 90 12 34
        140 10 340 Küsnacht, den 7. Febr. 1961
        180 10 340 Bauunternehmung Keller AG
        193 10 340 Postfach 12
        260 10 70 Betrifft: Baugrundverhältnisse beim Schulhaus Rebberg
        273 10 120 in Oberwil
        300 10 70 Ihr Schreiben vom 12. Dezember 1960
        330 10 70 Sehr geehrte Herren,
        """ + prose(360, 20, "de"), language="de"),
        "Baugrundverhältnisse beim Schulhaus Rebberg in Oberwil", "H. Zbinden", "1961-02-07"),
    "letter with an unlabelled subject and a signature": (typeset("""
        140 10 340 Sion, le 3 avril 1978
        180 10 340 Entreprise Dubois S.A.
        193 10 340 1950 Sion
        260 10 70 Glissement de terrain des Mayens
        300 10 70 Messieurs,
        """ + prose(330, 20, "fr") + """
        620 10 70 Veuillez agréer, Messieurs, nos salutations distinguées.
        680 10 340 P. Rochat""", language="fr"),
        "Glissement de terrain des Mayens", "P. Rochat", "1978-04-03"),
    "typed expertise that is dated at its end": (typeset("""
        90 10 c Geologisches Gutachten
        110 10 c über die Quellen am Lindenberg
        """ + prose(160, 40, "de"), prose(70, 50, "de"), prose(70, 50, "de"), prose(70, 50, "de"),
        prose(70, 20, "de") + """
        400 10 70 Bern, 14.III.1952
        420 10 340 Prof. Dr. R. Gerber""", language="de"),
        "Geologisches Gutachten über die Quellen am Lindenberg", "R. Gerber", "1952-03-14"),
    "Swiss cover with a client": (typeset("""
        40 18 70 Felsblick AG
        62 8 70 Geologie Geotechnik Umwelt
        200 12 70 Gemeinde Oberwil
        250 18 70 Neubau Mehrfamilienhaus, Bahnhofstrasse 12
        290 18 70 Geologisch-geotechnischer Bericht
        600 10 70 Bauherrschaft:
        600 10 200 Wohnbau Nord AG, Basel
        620 10 70 Ingenieur:
        620 10 200 Statik Plus GmbH
        680 10 70 Zürich, 12. Juni 2008
        790 8 70 Felsblick AG, Postfach 3, 8050 Zürich, www.felsblick.example""", language="de"),
        "Gemeinde Oberwil, Neubau Mehrfamilienhaus, Bahnhofstrasse 12, Geologisch-geotechnischer Bericht",
        "Felsblick AG", "2008-06-12"),
    "Italian cover": (typeset("""
        60 16 c COMUNE DI VALBRUNA
        84 12 c Provincia di Trento
        250 16 c Ampliamento della scuola elementare
        340 22 c RELAZIONE GEOLOGICA
        560 11 70 Committente: Edilnord S.r.l.
        650 11 350 Il geologo
        666 11 350 Dott. Geol. Ermanno Visintin
        720 11 70 Trento, marzo 2011""", language="it"),
        "Ampliamento della scuola elementare, RELAZIONE GEOLOGICA", "Ermanno Visintin", "2011-03"),
    "Dutch report with an imprint": (typeset("""
        40 8 450 Stationsweg 6
        52 8 450 3584 CB Utrecht
        150 10 130 Rapport R 12345
        180 16 130 Biostratigrafie van put Zandhoek-02
        400 9 130 Datum
        400 9 230 17 januari 2019
        430 9 130 Auteur(s)
        430 9 230 Sjoerd Hoekstra, Marleen van Dijk
        460 9 130 Opdrachtgever
        460 9 230 Aardwarmte Noord B.V.
        760 8 130 © 2019 Bodemlab""", language="nl"),
        "Biostratigrafie van put Zandhoek-02", "Sjoerd Hoekstra", "2019-01-17"),
    "paper that starts in mid page": (typeset(prose(60, 14) + """
        250 8 70 Smith, A. B., 1979, The Silurian of the north: Geology, v. 7, p. 12-19.
        340 20 70 A new boundary section in the Carnic Alps
        375 11 70 Yuki Tanabe, Oddvar Lunde and Ines Carvalho
        395 8 70 Department of Geology, University of Bergen, Norway
        """ + prose(430, 26) + """
        810 8 70 Stratigraphic Notes, Vol. 12, No. 2""", prose(60, 55) + "\n810 8 r June 1989"),
        "A new boundary section in the Carnic Alps", "Yuki Tanabe", "1989-06"),
    "paper under a masthead": (typeset("""
        30 8 c Journal of Sediments 45 (2012) 101-118
        70 18 c Journal of Sediments
        95 8 c journal homepage: www.sediments.example
        150 15 70 Tidal bundles in the Miocene molasse: evidence from
        169 15 70 three quarries
        200 11 70 Noor Haddad a, Piotr Wrona b
        220 7 70 a Institute of Geology, University of Graz, Austria
        260 7 70 Received 3 May 2011
        270 7 70 Accepted 12 December 2011
        """ + prose(320, 34)),
        "Tidal bundles in the Miocene molasse: evidence from three quarries", "Noor Haddad", "2012"),
    "old paper in capitals": (typeset("""
        50 8 70 Eclogae geol. Helv. Vol. 61/2 Seiten 301-320 Basel, Dezember 1968
        130 14 c Zur Tektonik des Faltenjura bei Olten
        170 10 c von HANSPETER LAUBER, Basel
        200 8 c Mit 4 Figuren und 2 Tafeln
        """ + prose(260, 36, "de"), language="de"),
        "Zur Tektonik des Faltenjura bei Olten", "Hanspeter Lauber", "1968-12"),
    "thesis": (typeset("""
        120 18 c STRUCTURE OF THE KALANA GOLD DEPOSIT,
        146 18 c SOUTHERN MALI
        260 14 c Thandeka Mbatha
        400 11 c A dissertation submitted to the Faculty of Science, University of Cape Town,
        416 11 c in fulfilment of the requirements for the degree of Master of Science
        600 11 c Supervisor: Prof. J. Keller
        700 11 c Cape Town, 2013"""),
        "STRUCTURE OF THE KALANA GOLD DEPOSIT, SOUTHERN MALI", "Thandeka Mbatha", "2013"),
    "German thesis": (typeset("""
        80 14 c Universität Bern
        200 18 c Die Molasse zwischen Aare und Emme
        300 12 c Inauguraldissertation
        318 12 c der Philosophisch-naturwissenschaftlichen Fakultät
        400 12 c vorgelegt von
        420 12 c Regula Aebischer
        438 12 c von Langnau
        520 12 c Leiter der Arbeit: Prof. Dr. A. Moser
        700 12 c 1984""", language="de"),
        "Die Molasse zwischen Aare und Emme", "Regula Aebischer", "1984"),
    "drill log": (typeset("""
        30 11 40 Bohrwerk GmbH
        30 16 240 Bohrprofil
        30 10 430 Bohrung Nr.: KB 3
        60 9 40 Objekt: Brücke Aarwangen
        60 9 300 Auftraggeber: Tiefbauamt Bern
        74 9 40 Ausgeführt: 3.5.1988
        74 9 300 Massstab 1:100
        """ + "\n".join(f"{110 + 22 * n} 8 40 {n}.40\n{110 + 22 * n} 8 120 Kies, sandig, grau\n"
                        f"{110 + 22 * n} 8 400 Schotter" for n in range(30)), language="de"),
        "Bohrprofil, KB 3", "Bohrwerk GmbH", "1988-05-03"),
    "map with a title block": (typeset("\n".join(
        f"{40 + 12 * n} 5 {30 + 83 * n % 450} {name}" for n, name in
        enumerate(["Sandy Creek", "Tabletop Group", "1950", "Shaft", "Old workings"] * 11)) + """
        730 6 420 SPINIFEX GOLD PTY LTD
        745 7 420 DINGO GAP PROSPECT
        756 7 420 ROCK CHIP SAMPLES
        780 5 410 Scale 1:5000
        780 5 490 Date: 11/92
        790 5 410 Drawn: A.B.
        790 5 490 Plate 4"""),
        "DINGO GAP PROSPECT ROCK CHIP SAMPLES", "SPINIFEX GOLD PTY LTD", "1992-11"),
    "memorandum": (typeset("""
        60 18 c MEMORANDUM
        120 10 70 TO:
        120 10 150 B. Walsh
        138 10 70 FROM:
        138 10 150 C. Nguyen
        156 10 70 DATE:
        156 10 150 9 August 1985
        174 10 70 SUBJECT:
        174 10 150 Petrography of six samples from Mount Bell
        """ + prose(220, 30)),
        "Petrography of six samples from Mount Bell", "C. Nguyen", "1985-08-09"),
    "cover that names its holder and its manager": (typeset("""
        90 16 c Copperhead Resources Ltd
        200 20 c EPM 15001 "Emu Plains"
        235 20 c Final Report
        265 14 c For the period 4 July 2011 to 3 July 2016
        450 10 120 Tenement Holder:
        450 10 260 Copperhead Resources Ltd
        468 10 120 Author(s):
        468 10 260 Priya Raman (Senior Geologist)
        486 10 120 Date of grant:
        486 10 260 4 July 2011
        504 10 120 Report Date:
        504 10 260 21/02/2017
        522 10 120 Map sheets:
        522 10 260 Cloncurry SF54-02"""),
        'EPM 15001 "Emu Plains", Final Report For the period 4 July 2011 to 3 July 2016',
        "Priya Raman", "2017-02-21"),
    "end of well report with a table of revisions": (typeset("""
        200 24 c End of Well Report
        240 24 c ZHK-GT-01
        560 9 70 Prepared by
        560 9 250 Checked by
        560 9 420 Approved by
        575 9 70 Wiebe Postma
        575 9 250 Jan Smit
        575 9 420 Peter Vos
        640 9 70 Rev
        640 9 150 Date
        640 9 300 Description
        655 9 70 0
        655 9 150 15-12-2009
        655 9 300 Draft
        670 9 70 1
        670 9 150 22-01-2010
        670 9 300 Final"""),
        "End of Well Report, ZHK-GT-01", "Wiebe Postma", "2010-01-22"),
    "magazine article with its author at the end": (typeset("""
        30 9 70 TUTORIAL
        60 26 70 Tying wells to seismic
        100 10 70 Ewan Tarrant, Lithic Geoscience
        """ + prose(140, 48) + "\n810 8 70 674 THE SEISMIC REVIEW June 2015"),
        "Tying wells to seismic", "Ewan Tarrant", "2015-06"),
    "cover whose title names a company": (typeset("""
        120 14 c REPORT ON THE OPERATIONS OF
        140 14 c MOUNT BELL MINING COMPANY LIMITED
        160 14 c AT CHARTERS CREEK
        300 11 c L. C. Marsden, B.E.
        316 11 c Assistant Government Geologist
        700 11 c 1912"""),
        "REPORT ON THE OPERATIONS OF MOUNT BELL MINING COMPANY LIMITED AT CHARTERS CREEK",
        "L. C. Marsden", "1912"),
    "cover with a well and its permit in fields": (typeset("""
        100 16 c Basin Gas Pty Ltd
        200 20 c WELL COMPLETION REPORT
        300 12 150 WELL NAME:
        300 12 300 Kooringa 14
        322 12 150 TENEMENT:
        322 12 300 PL 191
        344 12 150 DATE:
        344 12 300 May 2008"""),
        "WELL COMPLETION REPORT, Kooringa 14", "Basin Gas Pty Ltd", "2008-05"),
    "cover with a firm that has no legal form": (typeset("""
        80 16 c REDGUM EXPLORATION
        220 14 c EPM 9001 - SANDY FLAT
        250 14 c RELINQUISHMENT REPORT
        700 11 70 Distribution:
        714 11 70 Department of Minerals and Energy
        700 11 r Nov. 1994"""),
        "EPM 9001 - SANDY FLAT, RELINQUISHMENT REPORT", "REDGUM EXPLORATION", "1994-11"),
    "cover with initials that have no stops": (typeset("""
        200 14 c MOUNT ROSE PROJECT
        230 14 c ANNUAL REPORT 1997
        600 11 380 D Hewitt
        614 11 380 January 1998"""),
        "MOUNT ROSE PROJECT, ANNUAL REPORT 1997", "D Hewitt", "1998-01"),
    "well named after a person": (typeset("""
        100 14 c INLAND OIL N.L.
        250 18 c MARY ANN NO. 1
        290 18 c WELL COMPLETION REPORT
        400 11 c by
        420 11 c Geoplan Consultants Pty. Ltd.
        500 11 c AUGUST 1971"""),
        "MARY ANN NO. 1, WELL COMPLETION REPORT", "Geoplan Consultants Pty. Ltd.", "1971-08"),
    "report whose first page holds title and summary": (typeset("""
        60 10 c SPINIFEX GOLD PTY LTD
        90 10 c A TO P 4410M, GREGORY RANGE
        104 10 c REPORT ON AREAS RELINQUISHED 12.3.1989
        150 10 70 1. INTRODUCTION
        175 10 70 The authority was granted on 12 March 1986 for a period of two years. Work was
        """ + prose(188, 30) + """
        640 10 70 J.A. Whitfield
        653 10 70 Senior Geologist
        680 10 70 June 1989"""),
        "A TO P 4410M, GREGORY RANGE, REPORT ON AREAS RELINQUISHED 12.3.1989", "J.A. Whitfield", "1989-06"),
    "conference paper": (typeset("""
        30 8 70 Fachtagung Geotechnik 2021
        90 16 70 Automatische Prüfung von Schichtenverzeichnissen
        130 10 70 M.Sc. Jannik Oberholzer, Prof. Dr.-Ing. Wiebke Stahl, Hochschule Nord, Kiel
        170 11 70 Kurzfassung
        """ + prose(190, 44, "de"), language="de"),
        "Automatische Prüfung von Schichtenverzeichnissen", "Jannik Oberholzer", "2021"),
    "paper with its authors above, in capitals": (typeset("""
        40 8 c BOLLETTINO GEOLOGICO, 1982, 21, 3-18
        110 10 c G. ROSSI & M. DE LUCA
        150 13 c IL LIMITE PLIO-PLEISTOCENE NELLA VALLE DEL CRATI
        """ + prose(220, 40, "it"), language="it"),
        "IL LIMITE PLIO-PLEISTOCENE NELLA VALLE DEL CRATI", "G. Rossi", "1982"),
    "paper with its own citation": (typeset("""
        60 20 70 The state of Devonian stratigraphy
        100 9 70 MAIREAD KAVANAGH
        130 8 130 Kavanagh, M. 1983 01 15: The state of Devonian stratigraphy. Palaeo Notes, Vol. 16,
        140 8 130 pp. 21-23. Oslo. ISSN 0000-0000.
        """ + prose(200, 40)),
        "The state of Devonian stratigraphy", "Mairead Kavanagh", "1983"),
    "French cover": (typeset("""
        50 12 c BUREAU DE RECHERCHES DU SOUS-SOL
        68 9 c B.P. 6009 - 45018 Orléans Cedex - Tél. (38) 63.80.01
        260 14 c Étude hydrogéologique de la plaine
        280 14 c de Valence (Drôme)
        330 11 c par
        350 11 c J.-P. MARTIN et Ch. LEROY
        740 10 70 76 SGN 123 JAL
        740 10 r Lyon, juillet 1976""", language="fr"),
        "Étude hydrogéologique de la plaine de Valence (Drôme)", "J.-P. Martin", "1976-07"),
    "log under a project's name": (typeset("""
        30 13 40 Wasserversorgung Seedorf
        50 13 40 Sondierbohrung RB 2/91
        30 8 380 Geologie: Dr. U. Wyss AG
        44 8 380 Aufnahme: R. Steiner
        58 8 380 Datum: 12.-14.11.91
        80 8 40 Koordinaten: 590 100 / 209 300
        """ + "\n".join(f"{110 + 22 * n} 8 40 {n}.40\n{110 + 22 * n} 8 120 Kies, sandig, grau\n"
                        f"{110 + 22 * n} 8 400 Schotter" for n in range(30)), language="de"),
        "Wasserversorgung Seedorf Sondierbohrung RB 2/91", "R. Steiner", "1991-11-14"),
    "cover after a notice of the archive": (typeset("""
        200 20 c PLEASE NOTE
        260 14 c This document has been scanned from the best available copy.
        280 14 c Some pages are of poor quality.""", """
        200 14 c Ground Investigation Factual Report
        230 14 c A12 Riverside Bridge, Colchester
        400 10 70 Client: Eastshire County Council
        420 10 70 Report No. 1987/22
        440 10 70 October 1999
        780 8 70 Deepcore Ltd, Unit 4, Mill Lane, Tel: 01234 567890"""),
        "Ground Investigation Factual Report, A12 Riverside Bridge, Colchester", "Deepcore Ltd", "1999-10"),
    "email": (plain("From: Ruedi Amstutz <ra@geo.example>\nTo: Beat Meier\nDate: 3 May 2019\n"
                    "Subject: Water levels at the quarry\n\nThe levels have risen since 12 April 2018."),
        "Water levels at the quarry", "Ruedi Amstutz", "2019-05-03"),
    "cover with a later date stamp": (typeset("""
        50 14 420 15 JAN 1973
        200 12 c DRILLING AT SANDY FLAT, BOWEN BASIN
        300 12 c by A. R. Gray
        700 11 70 December 1972"""),
        "DRILLING AT SANDY FLAT, BOWEN BASIN", "A. R. Gray", "1972-12"),
    "headline that looks like a field and an agency": (typeset("""
        60 12 70 by Yuki Tanabe
        100 22 70 Carnian: a new decision
        130 22 70 of the Triassic Commission
        """ + prose(190, 44) + "\n810 8 r March 1998"),
        "Carnian: a new decision of the Triassic Commission", "Yuki Tanabe", "1998-03"),
    "new edition that cites work later than the first": (typeset("""
        200 16 c Geology of the Kooringa goldfield
        600 11 c May 1961
        640 11 c © 1987""", prose(70, 20) + """
        340 10 70 The shaft was sunk in 1984 (Gray, 1985), and the lode was mapped (Hewitt, 1986)."""),
        "Geology of the Kooringa goldfield", None, "1987"),
    "cover whose subject stands far from its largest type": (typeset("""
        160 12 c EPM 4711, KOORINGA
        230 12 c SPINIFEX GOLD PTY LTD
        320 18 c ANNUAL REPORT FOR THE PERIOD ENDING
        345 18 c 3 MAY 1993"""),
        "EPM 4711, KOORINGA, ANNUAL REPORT FOR THE PERIOD ENDING 3 MAY 1993",
        "SPINIFEX GOLD PTY LTD", "1993-05-03"),
    "short report with a heading on each page": (typeset("""
        70 16 70 Felssturz oberhalb von Oberwil
        110 10 70 Bericht vom 3. Mai 1982
        """ + prose(140, 5, "de"), "70 16 70 Ergebnisse der Sondierbohrung\n" + prose(110, 3, "de"), language="de"),
        "Felssturz oberhalb von Oberwil", None, "1982-05-03"),
    "bare table": (typeset("\n".join(
        f"{60 + 14 * n} 9 {60 + 90 * column} {cell}" for n, row in enumerate(
            [("Sample No", "Easting", "Northing", "Gold ppb", "Rock type"),
             *[(f"DW{n}", 1950 + n, 2001 + n, f"{n}.1987", "quartz vein") for n in range(50)]])
        for column, cell in enumerate(row))), None, None, None),
    "page of prose": (typeset(prose(70, 50)), None, None, None),
    "page of contents": (typeset("""
        80 14 c CONTENTS
        130 11 70 Regional geology and previous exploration
        160 11 70 Results of the drilling programme"""), None, None, None),
    "text file": (plain("# Landslide above Brienz\n\nAuthor: Anna Keller\nDate: 3 May 1974\n\n"
                        "The slope was mapped in the spring."),
        "Landslide above Brienz", "Anna Keller", "1974-05-03"),
    "office file with a template's title": (plain(
        "Grundwasser im Seeland\n\nDie Pegel wurden im Mai abgelesen.", "de",
        title="Briefvorlage intern", author="Anna Keller", created="2012-03-04T10:00:00Z"),
        "Grundwasser im Seeland", "Anna Keller", "2012-03-04"),
}  # fmt: skip
