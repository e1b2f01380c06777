"""Borehole logs for tests, and the data files that hold them."""

import io

from outcrop.enricher import WHOLE_PAGE, BoreholeLog, Groundwater, Layer
from search.boreholes.files import LOG_FORMATS
from search.boreholes.rows import CitedLog


def log(name, *layers, water=(), **header):
    """Each layer is its bottom and its wording."""
    tops = [0, *(bottom for bottom, _ in layers)]
    return BoreholeLog(
        page=1, box=WHOLE_PAGE, name=name, **{"depth_m": tops[-1]} | header,
        layers=[Layer(page=1, from_m=a, to_m=b, description=t) for a, (b, t) in zip(tops, layers)],
        groundwater=[Groundwater(page=1, depth_m=depth) for depth in water],
    )  # fmt: skip


def written(ending, *logs, url=None):
    file = io.BytesIO()
    cited = (CitedLog(one, f"id:{n}", "=Title", "a.pdf", url) for n, one in enumerate(logs, 1))
    LOG_FORMATS[ending].write(cited, file)
    return file.getvalue()


AGS_4 = """"GROUP","PROJ"
"HEADING","PROJ_ID"
"DATA","7"

"GROUP","LOCA"
"HEADING","LOCA_ID","LOCA_NATE","LOCA_NATN","LOCA_GREF","LOCA_GL","LOCA_FDEP","LOCA_STAR"
"UNIT","","m","m","","m","m","yyyy-mm-dd"
"DATA","BH1","530000","180000","OSGB","12.50","9.00","2016-11-24"
"DATA","BH2","530000","180000","","","",""

"GROUP","GEOL"
"HEADING","LOCA_ID","GEOL_TOP","GEOL_BASE","GEOL_DESC"
"UNIT","","m","m",""
"DATA","BH1","4.00","9.00","Grey MUDSTONE"
"DATA","BH1","0.00","4.00","Soft grünish CLAY, sandy"

"GROUP","WSTG"
"HEADING","LOCA_ID","WSTG_DPTH","WSTG_DTIM"
"UNIT","","m","yyyy-mm-ddThh:mm"
"DATA","BH1","2.60","2016-11-25T10:30"
"DATA","BH2","",""
"""
AGS_3 = """"**PROJ"
"*PROJ_ID"
"7"

"**HOLE"
"*HOLE_ID","*HOLE_GL",
"*HOLE_FDEP","*HOLE_STAR"
"<UNITS>","ft",
"ft","dd/mm/yyyy"
"CP1","100","20","01/10/2015"

"**GEOL"
"*HOLE_ID","*GEOL_TOP","*GEOL_BASE","*GEOL_DESC"
"<UNITS>","ft","ft",""
"CP1","0","20","Dense silty SA"
"<CONT>","","","ND with gravel"

"**WSTK"
"*HOLE_ID","*WSTK_DEP","*WSTK_DATE"
"CP1","1.80","02/10/2015"
"""
GEF = """#GEFID = 1,1,0
#COLUMNSEPARATOR = ;
#RECORDSEPARATOR = !
#FILEDATE = 2010,4,8
#PROJECTID = Proef
#COLUMN = 2
#COLUMNINFO = 1, m, bovenkant laag, 1
#COLUMNINFO = 2, m, onderkant laag, 2
#REPORTCODE = GEF-BORE-Report,1,0,0
#TESTID = B1
#XYID = 31000,155000,463000
#ZID = 31000,-1.5
#MEASUREMENTTEXT = 16, 2000-05-10, datum boring
#MEASUREMENTVAR = 18, 0.80, m, grondwaterstand
#EOH =
0.00;2.00;'Kz1';'zacht';!
2.00;3.50;'Vm';'bruin';!
"""
BRO = """<?xml version="1.0" encoding="UTF-8"?>
<dispatchDataResponse xmlns="http://www.broservices.nl/xsd/dsbhr-gt/2.1"
 xmlns:brocom="http://www.broservices.nl/xsd/brocommon/3.0" xmlns:gml="http://www.opengis.net/gml/3.2"
 xmlns:bhrgtcom="http://www.broservices.nl/xsd/bhrgtcommon/2.1"><dispatchDocument><BHR_GT_O>
<brocom:broId>BHR1</brocom:broId>
<standardizedLocation><brocom:location srsName="urn:ogc:def:crs:EPSG::4258">
<gml:pos>52.1 5.2</gml:pos></brocom:location></standardizedLocation>
<deliveredVerticalPosition><bhrgtcom:offset>0.5</bhrgtcom:offset></deliveredVerticalPosition>
<boring><bhrgtcom:finalDepthBoring>7.0</bhrgtcom:finalDepthBoring></boring>
<boreholeSampleDescription><bhrgtcom:descriptiveBoreholeLog><bhrgtcom:layer>
<bhrgtcom:upperBoundary>0</bhrgtcom:upperBoundary><bhrgtcom:lowerBoundary>7</bhrgtcom:lowerBoundary>
<bhrgtcom:soil><bhrgtcom:geotechnicalSoilName>zwakGrindigZand</bhrgtcom:geotechnicalSoilName>
</bhrgtcom:soil></bhrgtcom:layer></bhrgtcom:descriptiveBoreholeLog></boreholeSampleDescription>
</BHR_GT_O></dispatchDocument></dispatchDataResponse>
"""
LAS = """~Version
VERS. 2.0 : version
WRAP. NO : one line a step
~Well
STRT.F 10.0 : first
STOP.F 1000.0 : last
NULL. -999.25 : null
WELL. Ridge 1 : well
LATI. 34.5 : latitude
LONG. 102 30' 00" W : longitude
DATE. 13/12/1986 : date
~Curve
DEPT.F : depth
~Parameter
EGL.F -999.25 : ground level
~A
10.0
1000.0
"""
