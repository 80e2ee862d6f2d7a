# The minefield's rules in plain Tcl. Hex moves go through axial coordinates.

proc grid_keys {grid} {
    expr {$grid eq "hex" ? {D E W A Z X} : {D W A S}}
}

proc grid_step {x y key grid} {
    if {$grid eq "square"} {
        lassign [dict get {D {1 0} W {0 -1} A {-1 0} S {0 1}} $key] dx dy
        return [list [expr {$x + $dx}] [expr {$y + $dy}]]
    }
    lassign [neighbour [expr {$x - ($y >> 1)}] $y [lsearch [grid_keys hex] $key]] q r
    list [expr {$q + ($r >> 1)}] $r
}

# Ragged rows of these tiles, with one R. The first and last rows are not blank.
proc random_field {tiles} {
    set width [random_int 2 9]
    set rows [lmap _ [lrepeat [random_int 1 7] {}] {
        lmap _ [lrepeat [expr {$width - [chance 0.1]}] {}] {random_pick $tiles}
    }]
    lset rows 0 0 0
    lset rows end 0 0
    set y [random_int 0 [expr {[llength $rows] - 1}]]
    lset rows $y [random_int 0 [expr {[llength [lindex $rows $y]] - 1}]] R
    join [lmap row $rows {join $row {}}] \n
}

# A dict from {x y} to the tile, row by row, padding included.
proc field_tiles {field} {
    set lines [split $field \n]
    set width [tcl::mathfunc::max {*}[lmap line $lines {string length $line}]]
    set y -1
    foreach line $lines {
        incr y
        set x -1
        foreach tile [split [format %-*s $width $line] {}] {dict set tiles [list [incr x] $y] $tile}
    }
    return $tiles
}

proc entrance_of {tiles} {
    lindex [dict keys [dict filter $tiles value R]] 0
}

# Rows as mine_walk gives them.
proc reference_walk {field keys grid} {
    set tiles [field_tiles $field]
    set at [entrance_of $tiles]
    set steps {}
    foreach key $keys {
        set next [grid_step {*}$at $key $grid]
        set tile [expr {[dict exists $tiles $next] ? [dict get $tiles $next] : "+"}]
        set met [dict get {+ wall 0 open R open * mine # hole { } exit} $tile]
        if {$met ne "wall"} {set at $next}
        lappend steps [list [incr step] $key {*}$at $met]
        if {$met ni {wall open}} break
    }
    return $steps
}

# The screen after one step or more, with no trailing spaces.
proc reference_screen {field steps grid} {
    set tiles [field_tiles [string map {0 ? * ? # ?} $field]]
    set entrance [entrance_of $tiles]
    foreach step $steps {dict set tiles [lrange $step 2 3] 0}
    dict set tiles $entrance { }
    dict set tiles [lrange $step 2 3] \
        [dict get {wall R open R exit R mine * hole #} [lindex $step end]]
    dict for {place tile} $tiles {dict lappend rows [lindex $place 1] $tile}
    set gap [expr {$grid eq "hex" ? " " : ""}]
    string trimright [join [dict values [dict map {y row} $rows {
        string trimright [string repeat $gap [expr {$y % 2}]][join $row $gap]
    }]] \n]
}

# The fewest steps to an exit over the `passable` tiles, or "none".
proc reference_distance {field grid passable} {
    set tiles [field_tiles $field]
    set front [list [entrance_of $tiles]]
    for {set steps 1} {[llength $front]} {incr steps} {
        set next_front {}
        foreach place $front {
            foreach key [grid_keys $grid] {
                set next [grid_step {*}$place $key $grid]
                if {![dict exists $tiles $next]} continue
                if {[dict get $tiles $next] eq " "} {return $steps}
                if {[dict get $tiles $next] in $passable} {lappend next_front $next}
                dict unset tiles $next
            }
        }
        set front $next_front
    }
    return none
}
