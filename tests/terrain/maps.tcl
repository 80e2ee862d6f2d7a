# Random maps for the tests of whole-map functions, as sorted lists of {q r value}.

# Part of a parallelogram, with whole values from 0 to `top`.
proc random_map {q0 r0 width height density top} {
    set map {}
    for {set q $q0} {$q < $q0 + $width} {incr q} {
        for {set r $r0} {$r < $r0 + $height} {incr r} {
            if {[chance $density]} {lappend map [list $q $r [random_int 0 $top]]}
        }
    }
    return $map
}

# Up to `count` cells anywhere within `spread` of the origin in q and r.
proc scattered_map {count spread} {
    set values {}
    for {set i 0} {$i < $count} {incr i} {
        dict set values [list [random_int -$spread $spread] [random_int -$spread $spread]] \
            [random_int -99 99]
    }
    sort_cells [lmap {cell value} $values {list {*}$cell $value}]
}

# Some of the cells of a world of grid/worlds.tcl.
proc random_world_map {world density top} {
    set map {}
    foreach cell [dict get $world cells] {
        if {[chance $density]} {lappend map [list {*}$cell [random_int 0 $top]]}
    }
    return $map
}

# The map as JSON, with a value outside the world, which must count for nothing.
proc json_with_strays {world map} {
    json_rows [list {*}$map [list {*}[stray_copy $world [random_pick [dict get $world cells]]] 999]]
}

# The rows of a query, in a memory budget so small that the work must be done in batches.
proc rows_within {bytes query} {
    db eval {SELECT hex_limit(NULL, $bytes)}
    try {uplevel 1 [list db eval $query]} finally {db eval {SELECT hex_limit(NULL, 1000000000)}}
}

proc cells_of {map} {
    lmap row $map {lrange $row 0 1}
}

# From {q r} to the value.
proc map_dict {map} {
    set values {}
    foreach row $map {dict set values [lrange $row 0 1] [lindex $row 2]}
    return $values
}

proc store_map {table map} {
    db eval "DROP TABLE IF EXISTS $table;
             CREATE TABLE ${table}(q INT, r INT, value REAL, height AS (value))"
    set json [json_rows $map]
    db eval "INSERT INTO $table SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(\$json)"
}
