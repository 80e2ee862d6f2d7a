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

# The reader gives these columns for these contents.
proc reads {name reader columns map expected} {
    sql_test $name "SELECT $columns FROM ${reader}(\$map)" $expected
}

# The reader fails before its first row, with a message that matches after the reader's name.
proc refuses {name reader map pattern} {
    error_test $name "SELECT * FROM ${reader}(\$map) LIMIT 1" "$reader: $pattern"
}
