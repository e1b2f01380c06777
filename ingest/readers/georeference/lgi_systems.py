"""The coordinate system that a GeoPDF describes in OGC's encoding, by military codes."""

from typing import TYPE_CHECKING, Any

import pikepdf

from outcrop.geo.systems import parse_system

if TYPE_CHECKING:
    from pyproj import CRS

DATUMS = {
    "WE": 4326, "WGE": 4326, "WD": 4322, "WGC": 4322, "NAR": 4269, "NAS": 4267, "EUR": 4230,
    "OGB": 4277, "IRL": 4299, "AUA": 4202, "AUG": 4203, "GDS": 4283, "GEO": 4272, "TOY": 4301,
    "CAP": 4222, "ARF": 4209, "ARS": 4210, "SAN": 4618, "PRP": 4248, "MOD": 4265, "HKD": 4739,
}  # fmt: skip
"""The EPSG code of each. A code may go on with a region, as in NAS-E."""
PROJECTIONS = {
    "UT": "utm", "TC": "tmerc", "LE": "lcc", "MC": "merc", "AC": "aea", "PH": "poly",
    "PG": "stere", "SD": "stere", "CS": "cass", "AL": "aeqd", "CP": "eqc", "SA": "sinu",
}  # fmt: skip
PARAMETERS = {
    "/Zone": "zone", "/CentralMeridian": "lon_0", "/OriginLatitude": "lat_0", "/ScaleFactor": "k_0",
    "/StandardParallelOne": "lat_1", "/StandardParallelTwo": "lat_2",
    "/FalseEasting": "x_0", "/FalseNorthing": "y_0",
    "/LatitudeTrueScale": "lat_ts", "/LongitudeDownFromPole": "lon_0",
}  # fmt: skip
METRES = {"M": 1.0, "FT": 0.3048, "USSF": 1200 / 3937}


def lgi_system(projection: Any) -> CRS | None:
    from pyproj import CRS
    from pyproj.crs import ProjectedCRS

    if "/WKT" in projection:
        return parse_system(str(projection.WKT))
    kind, datum = str(projection.ProjectionType).lstrip("/"), _datum(projection.get("/Datum"))
    if kind in ("GEOGRAPHIC", "GEODETIC"):
        return datum
    if kind not in PROJECTIONS:
        raise ValueError(f"its projection {kind[:20]} is not known")
    unit = METRES[str(projection.get("/Units", "M")).upper()]
    values = {
        name: float(str(projection[key])) for key, name in PARAMETERS.items() if key in projection
    }
    values |= {name: values[name] * unit for name in ("x_0", "y_0") if name in values}
    if "zone" in values:
        values = {"zone": int(values["zone"])}
        values |= {"south": True} if str(projection.get("/Hemisphere")).upper() == "S" else {}
    elif "lat_ts" in values:
        values["lat_0"] = 90 if values["lat_ts"] > 0 else -90
    flat = CRS.from_dict({"proj": PROJECTIONS[kind], "to_meter": unit, **values})
    conversion = flat.coordinate_operation
    assert conversion
    method = conversion.name if kind == "UT" else conversion.method_name
    return ProjectedCRS(
        conversion, f"{datum.name} / {method}", flat.coordinate_system, geodetic_crs=datum
    )


def _datum(datum: Any) -> CRS:
    """One that is described, or unknown, is within some hundred metres of WGS 84."""
    from pyproj import CRS

    code = "" if isinstance(datum, pikepdf.Dictionary) else str(datum).upper().partition("-")[0]
    return CRS.from_epsg(DATUMS.get(code, 4326))
