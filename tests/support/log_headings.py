"""Made-up heads of logs, worded and laid out as real forms are, each with what it says.

A line is a row, and `|` parts its cells. `!` marks large print, and a first line `#` a ruled form.
Then follow the name, the digits of the position, the ground level and the total depth.
"""

HEADINGS = [
    ("!BORING NUMBER B-12\nCLIENT Town of Milton | PROJECT NUMBER 20-1184\n"
     "DATE STARTED 4/23/19 | GROUND ELEVATION 512.4 ft | HOLE SIZE 6 inches\n"
     "NORTHING 1,234,567.8 | EASTING 2,345,678.9 | Bottom of borehole at 25.0 feet.",
     "B-12", "1234567 2345678", 156.18, 7.62),
    ("!LOG OF BORING NO. B-3\nLatitude: 38.9517° Longitude: -92.3341°\n"
     "Approximate Surface Elev.: 738 (Ft.) +/-\nBoring Terminated at 30 Feet",
     "B-3", "38.9517 92.3341", 224.94, 9.14),
    ("#\nSurface Elevation (ft) | 211 | Total Depth (ft) | 41.5\nEasting (X) | 1271450 | Vertical Datum | NAVD88\n"
     "Northing (Y) | 228310 | Horizontal Datum | NAD83\n!Log of Boring GEI-4",
     "GEI-4", "1271450 228310", 64.31, 12.65),
    ("#\nHOLE NUMBER | ELEVATION TOP OF HOLE | TOTAL DEPTH OF HOLE\nDH-84-7 | 412.6 ft | 88.0 ft\n"
     "LOCATION (Coordinates or Station)\nN 612,340 E 1,904,220", "DH-84-7", "612340 1904220", 125.76, 26.82),
    ("Well ID: MW-4S | Top of Casing Elevation: 103.20 ft\nBoring Depth: 22 ft | Land Surface Elevation: 100.70 ft\n"
     "Well Depth: 20 ft | Boring Diameter: 8 in", "MW-4S", None, 30.69, 6.71),
    ("!BOREHOLE LOG\nCLIENT: Harbour Trust | SURFACE LEVEL: 12.3 AHD | BORE No: 101\n"
     "PROJECT: Wharf | EASTING: 334567 | PROJECT No: 86043.01\nLOCATION: Ryde | NORTHING: 6251234 | DATE: 3/5/2018\n"
     "Bore discontinued at 9.45m", "101", "334567 6251234", 12.3, 9.45),
    ("!Borehole No.\n!7\nJob No.: 31450 | Method: SPIRAL AUGER | R.L. Surface: ~ 23.4 m\n"
     "END OF BOREHOLE AT 6.00 m", "7", None, 23.4, 6),
    ("Hole ID: RC21-014 | Collar RL: 412.5 | EOH: 120 m\nMGA East: 606570 | MGA North: 7591345 | Dip: -60",
     "RC21-014", "606570 7591345", 412.5, 120),
    ("!RECORD OF BOREHOLE No 21-03\nLOCATION N 4 845 120.4; E 312 450.7 | DATUM Geodetic\n"
     "184.2 GROUND SURFACE\nEND OF BOREHOLE", "21-03", "4845120 312450", 184.2, None),
    ("#\nBoring Method | Casing Diameter | Ground Level (mOD) | Number\n"
     "Cable Percussion | 150mm to 9.00m | 45.20 | !BH3\n"
     "Location | Dates | Job Number\n451230 E 206780 N | 12/03/2004 | 4471\nComplete at 15.00m",
     "BH3", "451230 206780", 45.2, 15),
    ("!Trial Pit Log | Trialpit No\n | !TP104\nProject: Mill Lane | Co-ords: 412345.00 - 287654.00\n"
     "Level: 88.15 | Depth 3.10\nEnd of pit at 3.10 m", "TP104", "412345 287654", 88.15, 3.1),
    ("!BOREHOLE A\nNational Grid Ref. SU 4312 9588\nSurface level +62.5 m O.D.\nDepth of borehole 20.0 m",
     "A", "4312 9588", 62.5, 20),
    ("Name of borehole: Manor Farm\nHeight above O.D. 215 ft\nDepth of bore 300 ft", "Manor Farm", None, 65.53, 91.44),
    ("!Ashcombe Borehole\nN.G.R. ST 6120 4785 | O.D. of surface 143.2 m\nTotal depth 96.4 m",
     "Ashcombe", "6120 4785", 143.2, 96.4),
    ("Exploratory Hole Ref: WS2A | Ground Level: 7.85mAOD\nEasting: 530100.2 | Northing: 180200.9 | Final Depth: 5.45m",
     "WS2A", "530100 180200", 7.85, 5.45),
    ("#\nDRILLHOLE RECORD | HOLE NO. | DH 5(P)\nCO-ORDINATES | GROUND-LEVEL | + 5.62 mPD\nE 835120.44\nN 818230.10\n"
     "End of Investigation Hole at 31.20m.", "DH 5(P)", "835120 818230", 5.62, 31.2),
    ("WELL: Warrego-2 | K.B.: 214.6 m | G.L.: 209.8 m\nLAT: 26° 12' 30\" S | LONG: 145° 40' 10\" E | T.D.: 2,315 m",
     "Warrego-2", "26 145", 209.8, 2315),
    ("!Sondierbohrung Nr. 3\nOKT 432.15 m ü.M. | Koord. 683'250 / 248'100\nBohrmeister: Keller | Endtiefe 18.4 m",
     "3", "683250 248100", 432.15, 18.4),
    ("!Kernbohrung 98-2\nHöhenlage: 512.30 m ü.M. | Koordinaten: ca. 2 612 340 / 1 178 920\nBohrlänge: 24.00 m",
     "98-2", "2612340 1178920", 512.3, 24),
    ("!Bohrung: KB 4/11\nRechtswert: 3512340,5 | Ansatzhöhe: 112,45 m\nHochwert: 5403210,0 | Endtiefe: 12,00 m",
     "KB 4/11", "3512340 5403210", 112.45, 12),
    ("!RKS 2\nNHN + 45,50 m\nOstwert: 32412345 | Nordwert: 5712345\nET 6,00 m", "RKS 2", "32412345 5712345", 45.5, 6),
    ("Bohrung Nr. B 7 / Blatt 1 | Datum: 12.05.1998\nHöhe des Ansatzpunktes: 87,20 m zu NN\nRW: 4468120 | HW: 5333450\n"
     "Gebohrt bis 15,0 m", "B 7", "4468120 5333450", 87.2, 15),
    ("Aufschlussbezeichnung: GWM 3 | GOK [m ü. A.]: 241,80\n"
     "Koordinaten: y = -12345,60 x = 341234,50 | Endteufe [m]: 30,0",
     "GWM 3", "12345 341234", 241.8, 30),
    ("!Baggerschlitz BS-A\nTerrain: 455.2 m ü. M.\n"
     "Lage: 712.340 / 234.560 | Sohle: 3.8 m", "BS-A", "712340 234560", 455.2, None),
    ("!Bohrung Weiach\nKoordinaten 676 744 / 268 618\nMeereshöhe 368.7 m | Endteufe 2482 m",
     "Weiach", "676744 268618", 368.7, 2482),
    ("!Erdwärmesonde EWS 1\nKote OK Terrain (m ü. M.) | 540.00\nBohrtiefe (m) | 180\nKoordinate E | 2'683'250\n"
     "Koordinate N | 1'248'100",
     "EWS 1", "2683250 1248100", 540, 180),
    ("!Bohrung III\nGeländehöhe NN + 52,3 m\nTeufe: 41,5 m", "III", None, 52.3, 41.5),
    ("!Sondage pressiométrique : SP1\nDate : 14/06/2012 | Cote NGF : 45.20 | Profondeur : 0.00 - 15.00 m\n"
     "Machine : Socomafor | X : 652300.1 | Y : 6862100.4", "SP1", "652300 6862100", 45.2, 15),
    ("!SONDAGE CAROTTE SC2\nX = 845 120,5 | Y = 6 520 340,2 | Z = 212,40 NGF\nArrêt volontaire à 12,50 m",
     "SC2", "845120 6520340", 212.4, 12.5),
    ("!Forage N° 12\nCoordonnées : 538'120 / 152'430\nAltitude : 495,30 m s.m. | Longueur : 22.0 m",
     "12", "538120 152430", 495.3, 22),
    ("!Fouille à la pelle PM3\nNiveau TN : 102.35 m | Prof. atteinte : 2.80 m", "PM3", None, 102.35, 2.8),
    ("Identifiant : BSS001ABCD | Altitude du sol : 118 m\n"
     "X (m) : 601234 | Y (m) : 2428765 | Profondeur atteinte : 54.0 m",
     "BSS001ABCD", "601234 2428765", 118, 54),
    ("!Piézomètre Pz4\nCote de la tête de forage : 64,12 m NGF\nRefus à 8,40 m", "Pz4", None, 64.12, 8.4),
    ("#\nCommittente | Profondità raggiunta | Quota Ass. P.C. | Certificato n°\n"
     "Comune di Lodi | 20 m | 78,5 m s.l.m. | 114\n"
     "Sondaggio | Tipo Carotaggio | Coordinate X Y\n"
     "S1 | Continuo | 1539120 5018450", "S1", "1539120 5018450", 78.5, 20),
    ("!STRATIGRAFIA\nRiferimento: Scuola media | Sondaggio: S2 bis\nLocalità: Prato | Quota: 61 m s.l.m.\n"
     "Coordinate: Lat. 43.880120 Long. 11.096540 | Profondità: 30,00 m", "S2 bis", "43.880120 11.096540", 61, 30),
    ("!SONDAGGIO N. 4\nQuota boccaforo (m s.l.m.): 312,6 | Lunghezza (m): 25,0\nNord: 5034120,3 | Est: 1514230,8",
     "4", "5034120 1514230", 312.6, 25),
    ("!Pozzetto esplorativo PE1\nQuota assoluta: 14,20 m\nFine scavo 3,50 m", "PE1", None, 14.2, 3.5),
    ("!Boring: 01\nX: 155100,25\nY: 463200,80\nDatum: 12-3-2015\n"
     "Maaiveldhoogte NAP -1,25 m", "01", "155100 463200", -1.25, None),
    ("Identificatie: B31H0542\nCoördinaten: 136250, 455980 (RD)\nMaaiveld: 2.10 m t.o.v. NAP\n"
     "Dieptetraject: 0.00 m - 35.00 m",
     "B31H0542", "136250 455980", 2.1, 35),
    ("!Handboring HB2\nMV = 0,85 m - NAP | X = 92345 | Y = 437120\nBoordiepte 4,00 m", "HB2", "92345 437120", -0.85, 4),
    ("Proefnummer: GEO-74/120-B3 | Aanvangsdatum: 01/03/1974\nX (mLambert): 152340.0 | Z (mTAW): 12.40\n"
     "Y (mLambert): 212450.0 | Diepte (m): 0.00 tot 18.50\n!Boorstaat", "GEO-74/120-B3", "152340 212450", 12.4, 18.5),
    ("!SONDEO S-3\nCoordenadas UTM X: 440250 Y: 4474120\n"
     "Cota: 655,2 m | Profundidad: 18,00 m", "S-3", "440250 4474120", 655.2, 18),
    ("!Borehole log\nHole type: Rotary | Hole diameter: 100 mm\nWater level: 2.40 m | Casing depth: 6.00 m\n"
     "Job No. 451230 | Tel. 01234 567890", None, None, None, None),
    ("!Bohrprofil\nMassstab 1:100 | Bohrung ausgeführt durch Keller AG\n"
     "Wasserspiegel 428.10 m ü.M. | OK Rohr 433.05 m ü.M.",
     None, None, None, None),
    ("!SOIL BORING LOG\nBoring ID | SB-07 | Drilled Depth | 32.0 ft bgs\n"
     "Ground Surface Elev. | 655.30 ft MSL | Date | 6/2/2011\nCoordinates | N: 1845120.3 E: 1160450.8",
     "SB-07", "1845120 1160450", 199.74, 9.75),
    ("!TEST BORING RECORD\nBORING NO.: B-104 (OW) | G.S. ELEV.: 18.5 ft\n"
     "Overburden (ft) 24.0 | Bottom of Exploration at 34.0 ft",
     "B-104 (OW)", None, 5.64, 10.36),
    ("!LOG OF TEST PIT TP-2\nELEVATION: 96.0' | COMPLETION DEPTH: 12.0'",
     "TP-2", None, 29.26, 3.66),
    ("Drill Hole: DDH 88-14 | Length: 152.4 m\nCollar Elevation: 1250 m | Azimuth: 090\nUTM: 5623450N 612340E",
     "DDH 88-14", "5623450 612340", 1250, 152.4),
    ("!Engineering Log - Borehole\nBorehole No. | BH203\n"
     "position: E: 321450; N: 5812340 (MGA94) | surface elevation: 34.20 m (AHD)\n"
     "Borehole BH203 terminated at 12.45 m",
     "BH203", "321450 5812340", 34.2, 12.45),
    ("#\nContract | Client | Window Sample\nMill Lane | ACME | !WS12\n"
     "Contract Ref | Ground Level (m AOD) | National Grid Co-ordinate\n731450 | 54.12 | E:451230.4 N:206780.1\n"
     "Window sample hole terminated at 4.00m depth.",
     "WS12", "451230 206780", 54.12, 4),
    ("!RECORD OF BOREHOLE 6\nGround level: 32.5 ft above O.D. | Dia. of boring: 8 in\n"
     "Type of boring: Shell and auger\nBottom of borehole 60 ft",
     "6", None, 9.91, 18.29),
    ("Borehole Ref. | CP04 | Start date | 02.03.2009\nGround Elevation | +101.35 m OD | End depth | 18.20 m\n"
     "Eastings | 318245.20 | Northings | 234120.75",
     "CP04", "318245 234120", 101.35, 18.2),
    ("Well Name: | K12-B6\nGround level/Seabed: | 2.5 m\nTotal depth (MD): | 3845 m\n"
     "Surface location: | 53°20'12.5\"N 03°52'40.1\"E",
     "K12-B6", "53 52", 2.5, 3845),
    ("BORE HOLE NO. : BH-02 | R.L. OF GROUND : 212.450 M\nTERMINATION DEPTH : 20.00 M | WATER TABLE : 4.50 M",
     "BH-02", None, 212.45, 20),
    ("!Rotationskernbohrung RKB 12-3/P\nKoordinaten: 2'701'234.5 / 1'262'345.1\n"
     "Terrainhöhe: 441.27 m ü.M. | OK Piezometer: 441.10 m ü.M.\nBohrtiefe: 25.0 m",
     "RKB 12-3/P", "2701234 1262345", 441.27, 25),
    ("!Bohrung No. 5\nCote Terrain 408.65\nCoord. 682.150/247.900",
     "5", "682150 247900", 408.65, None),
    ("!Rammkernsondierung RKS 14a\nAnsatzpunkt: 102.34 m NHN\nEndtiefe: 5.00 m",
     "RKS 14a", None, 102.34, 5),
    ("Name d. Bhrg. | BK 2/2019 | RW: 4512340.12\nProjekt | Neubau | HW: 5712345.6\n"
     "Bearbeiter | Lang | Höhe NN: 78.4\nBohrfirma | Tief GmbH | Maßstab : 1:100",
     "BK 2/2019", "4512340 5712345", 78.4, None),
    ("!Schürfgrube SG 3\nHöhe ü. NN: 312,40 m | Tiefe: 3,20 m",
     "SG 3", None, 312.4, 3.2),
    ("!Brunnen 2\nGeländeoberkante (GOK): 54,10 m NN\n"
     "Messpunkthöhe: 54,85 m NN | Ausbautiefe: 40 m | Bohrteufe: 42 m",
     "2", None, 54.1, 42),
    ("Bohrung: Nr. 1123 | Gemeinde: Baden\nX-Koordinate: 665'420 | Y-Koordinate: 258'310\n"
     "Ansatzkote: 385.2 | Tiefe m: 36.5",
     "1123", "665420 258310", 385.2, 36.5),
    ("!Sondage n° F3\nCote Z : 152,30 m | Inclinaison : 0°\n"
     "X (Lambert 93) : 702 345,1 | Y (Lambert 93) : 6 598 120,4\nFin du sondage : 20,10 m",
     "F3", "702345 6598120", 152.3, 20.1),
    ("!Tarière T2\nAltitude NGF : +38,75\nProfondeur du sondage : 6,00 m",
     "T2", None, 38.75, 6),
    ("!COUPE DE SONDAGE\nSondage : FC-101 | Élévation de la surface : 24,56 m\n"
     "Nord : 5 041 230,2 | Est : 298 450,7\nProfondeur de fin : 15,24 m",
     "FC-101", "5041230 298450", 24.56, 15.24),
    ("!Forage carotté 7A\nCoordonnées : 2'538'120 / 1'152'430 | Alt. : 512.4 m\nProf. : 30.0 m",
     "7A", "2538120 1152430", 512.4, 30),
    ("!Sondaggio a carotaggio continuo S3\nQuota p.c.: +112,40 m s.l.m. | Profondità sondaggio: 35,00 m\n"
     "Coordinate Gauss-Boaga: E 1680450 N 4850120",
     "S3", "1680450 4850120", 112.4, 35),
    ("!Mechanische boring MB03\nx = 121345.2 m | y = 487120.9 m\n"
     "Maaiveld: NAP +0.62 m | Verkende diepte: 12.0 m",
     "MB03", "121345 487120", 0.62, 12),
    ("Boornummer: 104 | Hoogte maaiveld: 3,45 m +NAP\nX-coördinaat: 201450 | Y-coördinaat: 445120",
     "104", "201450 445120", 3.45, None),
    ("!Borehole Log\nLocation: See site plan | Elevation: Not surveyed\n"
     "Drilling method: Auger | Hole size: 150\nProject No: 204512 | Lab No: 771230",
     None, None, None, None),
    ("!Coupe de sondage\nEchelle : 1/100 | Dossier : 120450\nNiveau d'eau : 3,20 m | Tubage : 6,00 m",
     None, None, None, None),
    ("!Boring Log: B-5\n"
     "Surface Elevation: 1,024.5 feet | Drilled: 5/4/2016\n"
     "Boring terminated at a depth of 21.5 feet.",
     "B-5", None, 312.27, 6.55),
    ("#\n"
     "Borehole | BH/A12 | Sheet | 1 of 2\n"
     "Level (mAOD) | 23.10 | Depth (m) | 14.50\n"
     "OS Grid | 431250E 564780N | Scale | 1:50",
     "BH/A12", "431250 564780", 23.1, 14.5),
    ("Registered Number: RN 123456\n"
     "Natural surface elevation: 214.3 m | Easting 512340 | Northing 7012450\n"
     "Bore depth: 66.0 m",
     "RN 123456", "512340 7012450", 214.3, 66),
    ("!Bohrung 12 (Piezometer)\n"
     "Kote: 398.20 m.ü.M | Lage: 611'420 / 267'150\n"
     "Totale Tiefe: 21.3 m",
     "12", "611420 267150", 398.2, 21.3),
    ("!Filterbrunnen FB 1\n"
     "Terrainkote 421.3 m | Koordinaten 699 120/251 340\n"
     "Bohrtiefe 32 m",
     "FB 1", "699120 251340", 421.3, 32),
    ("!Boring B07\n"
     "X: 84512.30 | Y: 447310.80 | Z: -0.45\n"
     "Einddiepte: 350 cm",
     "B07", "84512 447310", -0.45, 3.5),
    ("Borehole KW-02-S1\nWell name: KW-02 | Total depth: 1840 m", "KW-02-S1", None, None, 1840),
]  # fmt: skip


def draw_heading(paper, text):
    paper.add_page()
    lines = text.removeprefix("#\n").splitlines()
    width = 180 / max(line.count("|") + 1 for line in lines)
    for row, line in enumerate(lines):
        for column, cell in enumerate(map(str.strip, line.split("|"))):
            x, y = 15 + width * column, 16 + 6 * row
            paper.put(x + 1, y, cell.lstrip("!"), 13 if cell.startswith("!") else 8)
            if text.startswith("#"):
                paper.rect(x, y - 3, width, 6)
    for row in range(4):
        paper.put(60, 100 + 20 * row, "Sand and gravel with some grey clay")
