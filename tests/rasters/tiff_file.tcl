# Writes GeoTIFFs, without libtiff.

# Fills `rows` rows of `columns` samples, from `left` and `top`, with these bands side by side.
proc tiff_block {bands left top columns rows format} {
    set samples {}
    for {set y $top} {$y < $top + $rows} {incr y} {
        for {set x $left} {$x < $left + $columns} {incr x} {
            foreach band $bands {
                set sample [lindex $band $y $x]
                lappend samples [expr {$sample eq "" ? 0 : $sample}]
            }
        }
    }
    binary format $format* $samples
}

# A band is a list of rows. Its pixels are squares of side 1, with the top left corner at (-3, 5).
#   type    u, i or f, and a number of bits     order   II or MM
#   tile    the side of a tile, or else         strip   the rows of a strip
#   apart   1 to store each band by itself      deflate 1 to compress
#   sparse  the numbers of blocks to leave out
#   mask    a band of 8 bits, for a second image that masks the first
#   tags    added or replaced, as TAG {TYPE VALUE...}, or removed, as TAG {}
proc tiff_file {bands args} {
    set options [dict merge {type i16 order II tile 0 strip 3 apart 0 deflate 0 sparse {} tags {} mask {}} $args]
    dict with options {}
    set formats [expr {$order eq "II" ? {8 c 16 s 32 i 64 w f32 r f64 q} : {8 c 16 S 32 I 64 W f32 R f64 Q}}]
    set bits [string range $type 1 end]
    set format [dict get $formats [expr {[dict exists $formats $type] ? $type : $bits}]]
    set height [llength [lindex $bands 0]]
    set width [llength [lindex $bands 0 0]]
    lassign [expr {$tile ? [list $tile $tile] : [list $width $strip]}] across down

    # The mask is written first, and the image after it.
    lassign {0} next body offsets sizes
    if {$mask ne ""} {
        set file [tiff_file [list $mask] {*}$args type u8 mask {} tags {254 {long 4} 262 {short 4}}]
        binary scan $file x4[dict get $formats 32]a* next body
    }
    foreach plane [expr {$apart ? [lmap band $bands {list $band}] : [list $bands]}] {
        for {set top 0} {$top < $height} {incr top $down} {
            for {set left 0} {$left < $width} {incr left $across} {
                set block [tiff_block $plane $left $top $across \
                    [expr {$tile ? $down : min($down, $height - $top)}] $format]
                if {$deflate} {set block [zlib compress $block]}
                if {[llength $sizes] in $sparse} {set block ""}
                lappend offsets [expr {$block eq "" ? 0 : 8 + [string length $body]}]
                lappend sizes [string length $block]
                append body $block
            }
        }
    }
    set layout [expr {$tile ? [list 322 "long $tile" 323 "long $tile" 324 "long $offsets" 325 "long $sizes"]
                            : [list 278 "long $strip" 273 "long $offsets" 279 "long $sizes"]}]
    set tags [dict merge [list 256 "long $width" 257 "long $height" 258 "short $bits" \
        259 "short [expr {$deflate ? 8 : 1}]" 262 "short 1" 277 "short [llength $bands]" \
        284 "short [expr {1 + $apart}]" 339 "short [dict get {u 1 i 2 f 3} [string index $type 0]]" \
        33550 "double 1 1 0" 33922 "double 0 0 0 -3 5 0"] $layout $tags]

    lassign [lmap key {16 32 f64} {dict get $formats $key}] short long double
    set entries {}
    foreach tag [lsort -integer [dict keys $tags]] {
        set values [lassign [dict get $tags $tag] kind]
        if {$kind eq ""} continue
        set bytes [expr {$kind eq "text" ? "$values\0" : [binary format [set $kind]* $values]}]
        set count [expr {$kind eq "text" ? [string length $bytes] : [llength $values]}]
        if {[string length $bytes] > 4} {
            set offset [expr {8 + [string length $body]}]
            append body $bytes
            set bytes [binary format $long $offset]
        }
        lappend entries [binary format $short$short${long}a4 $tag \
            [dict get {text 2 short 3 long 4 double 12} $kind] $count $bytes]
    }
    binary format a2$short${long}a*${short}a*$long $order 42 [expr {8 + [string length $body]}] $body \
        [llength $entries] [join $entries ""] $next
}

# The tag of GeoTIFF's keys, from pairs of a key and its value.
proc geo_keys {args} {
    set keys [lmap {key value} $args {list $key 0 1 $value}]
    list 34735 [list short 1 1 0 [llength $keys] {*}[concat {*}$keys]]
}
