# Writes one geometry in each format. A geometry is {TYPE CONTENT}, with GeoJSON's names and
# nesting: {LineString {{0 0} {1 2}}}, or {GeometryCollection {GEOMETRY ...}}.

set geometry_types {Point LineString Polygon MultiPoint MultiLineString MultiPolygon GeometryCollection}
set geometry_ranks {Point 1 LineString 2 Polygon 3 MultiPoint 2 MultiLineString 3 MultiPolygon 4}

proc nested_json {content rank} {
    if {$rank > 1} {set content [lmap part $content {nested_json $part [expr {$rank - 1}]}]}
    return "\[[join $content ,]\]"
}

proc as_geojson {geometry} {
    lassign $geometry type content
    if {$type eq "GeometryCollection"} {
        set parts [join [lmap part $content {as_geojson $part}] ,]
        return "{\"geometries\":\[$parts\],\"type\":\"$type\"}"
    }
    return "{\"coordinates\":[nested_json $content [dict get $::geometry_ranks $type]],\"type\":\"$type\"}"
}

proc nested_wkt {content rank extra} {
    if {$rank == 1} {return [concat $content $extra]}
    if {$content eq ""} {return EMPTY}
    return "([join [lmap part $content {nested_wkt $part [expr {$rank - 1}] $extra}] {, }])"
}

# `dimensions` is "", Z, M or ZM.
proc as_wkt {geometry {dimensions ""}} {
    lassign $geometry type content
    set head "[string toupper $type] $dimensions "
    if {$content eq ""} {return "${head}EMPTY"}
    if {$type eq "GeometryCollection"} {
        return "${head}([join [lmap part $content {as_wkt $part $dimensions}] {, }])"
    }
    set body [nested_wkt $content [dict get $::geometry_ranks $type] [lrepeat [string length $dimensions] 7.5]]
    return $head[expr {$type eq "Point" ? "($body)" : $body}]
}

proc nested_wkb {content rank extra whole real} {
    if {$rank == 1} {return [binary format $real* [concat $content $extra]]}
    set bytes [binary format $whole [llength $content]]
    foreach part $content {append bytes [nested_wkb $part [expr {$rank - 1}] $extra $whole $real]}
    return $bytes
}

# Each part gets a byte order at random, and ISO's type or, if `extended`, PostGIS's.
proc as_wkb {geometry {dimensions ""} {extended 0}} {
    lassign $geometry type content
    lassign [random_pick {{1 i q} {0 I Q}}] order whole real
    set code [expr {[lsearch $::geometry_types $type] + 1}]
    set dimension [lsearch {"" Z M ZM} $dimensions]
    if {$extended} {
        set flags [lindex {0x20000000 0xa0000000 0x60000000 0xe0000000} $dimension]
        set bytes [binary format c$whole$whole $order [expr {$code | $flags}] 4326]
    } else {
        set bytes [binary format c$whole $order [expr {$code + 1000 * $dimension}]]
    }
    if {$code <= 3} {
        if {$type eq "Point" && $content eq ""} {set content {NaN NaN}}
        return $bytes[nested_wkb $content $code [lrepeat [string length $dimensions] 7.5] $whole $real]
    }
    append bytes [binary format $whole [llength $content]]
    foreach part $content {
        if {$code < 7} {set part [list [string range $type 5 end] $part]}
        append bytes [as_wkb $part $dimensions $extended]
    }
    return $bytes
}

proc as_geopackage {geometry {dimensions ""}} {
    set envelope [random_int 0 4]
    set header [binary format a2cci GP 0 [expr {2 * $envelope + [random_int 0 1]}] 4326]
    return $header[binary format q* [lrepeat [lindex {0 4 6 6 8} $envelope] 1.5]][as_wkb $geometry $dimensions]
}

proc closed {ring} {
    lappend ring [lindex $ring 0]
}

proc box {x0 y0 x1 y1} {
    closed [list [list $x0 $y0] [list $x1 $y0] [list $x1 $y1] [list $x0 $y1]]
}

proc several {fewest most script} {
    lmap i [lrepeat [random_int $fewest $most] 0] $script
}

proc random_content {type} {
    switch -glob $type {
        Point {list [expr {[random_int -40 40] / 8.0}] [expr {[random_int -40 40] / 8.0}]}
        LineString {several 2 4 {random_content Point}}
        Polygon {several 1 2 {closed [several 3 4 {random_content Point}]}}
        Multi* {several 1 3 [list random_content [string range $type 5 end]]}
        default {several 1 2 random_geometry}
    }
}

proc random_geometry {} {
    set type [random_pick $::geometry_types]
    list $type [expr {[chance 0.1] ? "" : [random_content $type]}]
}
