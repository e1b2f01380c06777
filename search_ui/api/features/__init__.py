"""OGC API Features, by which QGIS and GDAL read the archive."""
