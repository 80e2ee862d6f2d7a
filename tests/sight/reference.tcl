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

# A scene has `opaque`, `walls` (from a pair of cells to its material), `heights`, `has_heights`,
# `eye` and `target`, and may have any of these.
set scene_defaults {ground smooth cover {} wall_heights {} earth 0}

proc height_or_0 {heights cell} {expr {[dict exists $heights $cell] ? [dict get $heights $cell] : 0}}

# The share of the way from one cell to another at which the line crosses the wall between two more.
proc wall_share {from to near far} {
    foreach name {from to near far} {
        lassign [set $name] q r
        lappend points [expr {($q - [lindex $from 0]) + ($r - [lindex $from 1]) / 2.0}] \
            [expr {($r - [lindex $from 1]) * sqrt(3) / 2}]
    }
    lassign $points - - x y ax ay bx by
    expr {($bx**2 + $by**2 - $ax**2 - $ay**2) / 2 / ($x * ($bx - $ax) + $y * ($by - $ay))}
}

proc chain_is_clear {scene from to side first_level last_level} {
    dict with scene {}
    lassign $from q r
    set previous $from
    set covered 0
    set links [chain [expr {[lindex $to 0] - $q}] [expr {[lindex $to 1] - $r}] $side]
    foreach link [lrange $links 1 end] {
        lassign $link dq dr share
        set cell [list [expr {$q + $dq}] [expr {$r + $dr}]]
        if {[dict exists $walls [list $previous $cell]]} {
            set material [dict get $walls [list $previous $cell]]
            if {![dict exists $wall_heights $material]} {return 0}
            set top [expr {max([height_or_0 $heights $previous], [height_or_0 $heights $cell]) +
                [dict get $wall_heights $material]}]
            set level [expr {$first_level + ($last_level - $first_level) * [wall_share $from $to $previous $cell]}]
            if {$top - $level > 1e-9} {return 0}
        }
        if {$cell eq $to} {return 1}
        if {[dict exists $opaque $cell]} {return 0}
        if {[dict exists $cover $cell] && [set covered [expr {$covered + [dict get $cover $cell]}]] >= 1 - 1e-9} {return 0}
        set level [expr {$first_level + ($last_level - $first_level) * $share}]
        if {$ground eq "steps" && [dict exists $heights $cell] && [dict get $heights $cell] - $level > 1e-9} {return 0}
        set previous $cell
    }
    error "the chain from $from does not end at $to"
}

# Rows {share_of_the_way q1 r1 q2 r2 blend}: each place where the line meets a whole q, r or q + r,
# with the centres on either side of it there.
proc crossings {dq dr} {
    if {[info exists ::crossings($dq,$dr)]} {return $::crossings($dq,$dr)}
    set found {}
    foreach {count step_q step_r} [list [expr {abs($dq)}] 0 1 [expr {abs($dr)}] 1 0 [expr {abs($dq + $dr)}] 1 -1] {
        for {set i 1} {$i < $count} {incr i} {
            set rest [expr {($step_q ? $dq : $dr) * $i % $count}]
            set q [expr {($dq * $i - $step_q * $rest) / $count}]
            set r [expr {($dr * $i - $step_r * $rest) / $count}]
            lappend found [list [expr {1.0 * $i / $count}] $q $r [expr {$q + $step_q * ($rest > 0)}] \
                [expr {$r + $step_r * ($rest > 0)}] [expr {1.0 * $rest / $count}]]
        }
    }
    set ::crossings($dq,$dr) $found
}

proc lowered_height {scene from dq dr} {
    set cell [list [expr {[lindex $from 0] + $dq}] [expr {[lindex $from 1] + $dr}]]
    if {![dict exists $scene heights $cell]} {return {}}
    expr {[dict get $scene heights $cell] -
        6.0 / 7 * 3 * [dict get $scene earth]**2 * ($dq**2 + $dq * $dr + $dr**2) / 12756274}
}

proc smooth_ground_is_clear {scene from to} {
    set arm [lmap a $from b $to {expr {$b - $a}}]
    set first [expr {[lowered_height $scene $from 0 0] + [dict get $scene eye]}]
    set last [expr {[lowered_height $scene $from {*}$arm] + [dict get $scene target]}]
    foreach crossing [crossings {*}$arm] {
        lassign $crossing share q1 r1 q2 r2 blend
        lassign [list [lowered_height $scene $from $q1 $r1] [lowered_height $scene $from $q2 $r2]] a b
        if {$a ne {} && $b ne {} && $a + ($b - $a) * $blend - ($first + ($last - $first) * $share) > 1e-9} {return 0}
    }
    return 1
}

proc reference_sees {scene from to} {
    set scene [dict merge $::scene_defaults $scene]
    dict with scene {}
    if {$has_heights && (![dict exists $heights $from] || ![dict exists $heights $to])} {return 0}
    if {$from eq $to} {return 1}
    if {$has_heights && $ground eq "smooth" && ![smooth_ground_is_clear $scene $from $to]} {return 0}
    set levels [list [expr {[height_or_0 $heights $from] + $eye}] [expr {[height_or_0 $heights $to] + $target}]]
    expr {[chain_is_clear $scene $from $to 1 {*}$levels] || [chain_is_clear $scene $from $to -1 {*}$levels]}
}
