# What the tests of the map readers share: writers of small maps, and the picture they must match.

load_extension db hexboard_import

# The centre of a staggered cell, in half cells across the stagger and whole cells along it, with
# y downward. `shifted` is the parity of the rows or columns that are pushed right or down.
proc picture_centre {axis shifted col row} {
    if {$axis eq "y"} {return [list [expr {2 * $col + (($row & 1) == $shifted)}] $row]}
    list [expr {2 * $row + (($col & 1) == $shifted)}] $col
}

# The same for an axial cell, so that a reader's q and r can be laid over the source's picture.
proc axial_centre {axis q r} {
    if {$axis eq "y"} {return [list [expr {2 * $q + $r}] $r]}
    list [expr {2 * $r + $q}] $q
}

# Where the source draws (col, row), measured from where it draws (0, 0).
proc picture_offset {axis shifted col row} {
    lassign [picture_centre $axis $shifted $col $row] across along
    list [expr {$across - ($shifted == 0)}] $along
}

# A zstd frame of one uncompressed block.
proc zstd_frame {bytes} {
    set size [string length $bytes]
    set block [string range [binary format i [expr {$size << 3 | 1}]] 0 2]
    binary format H10ia*a* 28b52ffda0 $size $block $bytes
}

proc base64 {bytes} {binary encode base64 $bytes}

proc packed_gids {compression gids} {
    set bytes [binary format i* $gids]
    switch $compression {
        zlib {set bytes [zlib compress $bytes]}
        gzip {set bytes [zlib gzip $bytes]}
        zstd {set bytes [zstd_frame $bytes]}
    }
    base64 $bytes
}

proc tmx {body {attributes {width="2" height="2"}}} {
    return "<map orientation=\"hexagonal\" $attributes>\n$body\n</map>"
}

proc tmx_layer {attributes data} {
    tmx "<layer name=\"Ground\"><data $attributes>$data</data></layer>"
}

proc tmj {layers {members {"width":2,"height":2}}} {
    return "{\"orientation\":\"hexagonal\",$members,\n\"layers\":\[$layers\]}"
}

proc json_object {members} {
    return "{[join [shuffled [lmap {key value} $members {string cat \"$key\": $value}]] ,]}"
}

proc random_block {x y} {
    set block [dict create x $x y $y width [random_int 1 4] height [random_int 1 4]]
    for {set i 0} {$i < [dict get $block width] * [dict get $block height]} {incr i} {
        dict lappend block gids [expr {
            [random_int 0 15] << 28 | ([chance 0.3] ? 0 : [random_int 1 20])}]
    }
    return $block
}

proc xml_tiles {encoding gids} {
    switch $encoding {
        plain {join [lmap gid $gids {expr {$gid ? "<tile gid='$gid'/>" : "<tile/>"}}] \n}
        csv {return "\n[join $gids ,]\n"}
        default {return "\n  [packed_gids $encoding $gids]\n "}
    }
}

proc xml_layer {groups encoding infinite blocks} {
    set format [dict get {
        plain {} csv {encoding="csv"} base64 {encoding="base64"}
        zlib {encoding="base64" compression="zlib"} gzip {encoding="base64" compression="gzip"}
        zstd {encoding="base64" compression="zstd"}} $encoding]
    set data {}
    foreach block $blocks {
        dict with block {}
        set size "width='$width' height='$height'"
        set tiles [xml_tiles $encoding $gids]
        append data [expr {$infinite ? "<chunk x='$x' y='$y' $size>$tiles</chunk>\n" : $tiles}]
    }
    set xml "<layer name='L' $size><data $format>$data</data></layer>"
    foreach group [lreverse $groups] {set xml "<group name='$group'>$xml</group>"}
    return $xml
}

proc json_layer {groups encoding infinite blocks} {
    set members {name {"L"} type {"tilelayer"}}
    set array [expr {$encoding in {plain csv}}]
    if {!$array} {
        lappend members encoding {"base64"} compression \"[string map {base64 {}} $encoding]\"
    }
    foreach block $blocks {
        dict with block {}
        set data [expr {$array ? "\[[join $gids ,]\]" : "\"[packed_gids $encoding $gids]\""}]
        set own [list x $x y $y width $width height $height data $data]
        lappend chunks [json_object $own]
    }
    lappend members {*}[expr {$infinite ? [list chunks "\[[join $chunks ,]\]"] : $own}]
    set json [json_object $members]
    foreach group [lreverse $groups] {
        set json [json_object [list name \"$group\" type {"group"} layers "\[$json\]"]]
    }
    return $json
}

# The corners of the cell that Tiled's grid has at (col, row), in order round it.
proc tiled_outline {axis index width height side col row} {
    if {$axis eq "x"} {
        return [lmap corner [tiled_outline y $index $height $width $side $row $col] {lreverse $corner}]
    }
    set half [expr {$width / 2}]
    set tip [expr {($height - $side) / 2}]
    set left [expr {(2 * $col + (($row & 1) == ($index eq "odd"))) * $half}]
    set top [expr {$row * ($tip + $side)}]
    lmap across {1 2 2 1 0 0} tips {0 1 1 2 1 1} sides {0 0 1 1 1 0} {
        list [expr {$left + $across * $half}] [expr {$top + $tips * $tip + $sides * $side}]
    }
}

# The reader gives these columns for these contents.
proc reads {name reader columns map expected} {
    sql_test $name "SELECT $columns FROM ${reader}(\$map)" $expected
}

# The reader fails before its first row, with a message that matches after the reader's name.
proc refuses {name reader map pattern} {
    error_test $name "SELECT * FROM ${reader}(\$map) LIMIT 1" "$reader: $pattern"
}
