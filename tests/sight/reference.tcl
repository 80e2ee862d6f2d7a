# A sight line drawn straight from the definition.
#
# Points are (2q + r, 3r), which makes every corner whole. A cell is crossed if it has corners on
# both sides of the shifted line and lies between the ends. Rows are {dq dr share_of_the_way}.

proc chain {dq dr side} {
    if {[info exists ::chains($dq,$dr,$side)]} {return $::chains($dq,$dr,$side)}
    lassign [list [expr {2 * $dq + $dr}] [expr {3 * $dr}]] dx dy
    set crossed {}
    for {set q [expr {min(0, $dq) - 1}]} {$q <= max(0, $dq) + 1} {incr q} {
        for {set r [expr {min(0, $dr) - 1}]} {$r <= max(0, $dr) + 1} {incr r} {
            set share [expr {(3.0 * (2 * $q + $r) * $dx + 3 * $r * $dy) / (3 * $dx**2 + $dy**2)}]
            set left 0
            foreach {x y} {1 1 1 -1 0 -2 -1 -1 -1 1 0 2} {
                incr left [expr {2 * ($dx * (3 * $r + $y) - $dy * (2 * $q + $r + $x)) > $side}]
            }
            if {$left % 6 && $share >= 0 && $share <= 1} {lappend crossed [list $q $r $share]}
        }
    }
    set ::chains($dq,$dr,$side) [lsort -real -index 2 $crossed]
}

proc chain_is_clear {scene from to side first_level last_level} {
    dict with scene {}
    lassign $from q r
    set previous $from
    set links [chain [expr {[lindex $to 0] - $q}] [expr {[lindex $to 1] - $r}] $side]
    foreach link [lrange $links 1 end] {
        lassign $link dq dr share
        set cell [list [expr {$q + $dq}] [expr {$r + $dr}]]
        if {[dict exists $walls [list $previous $cell]]} {return 0}
        if {$cell eq $to} {return 1}
        if {[dict exists $opaque $cell]} {return 0}
        set level [expr {$first_level + ($last_level - $first_level) * $share}]
        if {[dict exists $heights $cell] && [dict get $heights $cell] - $level > 1e-9} {return 0}
        set previous $cell
    }
    error "the chain from $from does not end at $to"
}

proc reference_sees {scene from to} {
    dict with scene {}
    set levels {0 0}
    if {$has_heights} {
        if {![dict exists $heights $from] || ![dict exists $heights $to]} {return 0}
        set levels [list [expr {[dict get $heights $from] + $eye}] \
            [expr {[dict get $heights $to] + $target}]]
    }
    if {$from eq $to} {return 1}
    if {[lindex [sort_cells [list $from $to]] 0] ne $from} {
        lassign [list $to $from [lreverse $levels]] from to levels
    }
    expr {[chain_is_clear $scene $from $to 1 {*}$levels] ||
        [chain_is_clear $scene $from $to -1 {*}$levels]}
}
