# Asks GDAL about a file.

# The values of a query in GDAL's SQLite dialect, which has SpatiaLite's functions.
proc gdal_select {path sql} {
    set report [exec ogrinfo -ro -q -dialect SQLite -sql $sql $path 2>/dev/null]
    if {[encoding system] ne "utf-8"} {set report [encoding convertfrom utf-8 $report]}
    lmap {all value} [regexp -all -inline -line {\) = (.*)$} $report] {set value}
}

proc layer_system {path layer} {
    lindex [regexp -inline {Layer SRS WKT:\n\w+\["([^"]*)"} [exec ogrinfo -ro -so $path $layer]] 1
}

# What validate_gpkg.py finds, warnings too. It comes with GDAL, for the system's Python.
proc geopackage_faults {path} {
    catch {exec /usr/bin/python3 -m osgeo_utils.samples.validate_gpkg -k --extra $path 2>@1} faults
    return $faults
}
