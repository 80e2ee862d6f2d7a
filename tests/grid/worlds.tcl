# Small random worlds that wrap, worked out by listing copies.
#
# A world is a dict: `keys`, its part of a JSON board; `periods`; and `cells`, the cells in it. Along
# an axis that does not wrap those are just a window.

proc offset_cell {col row layout} {
    switch $layout {
        odd-r {list [expr {$col - $row / 2}] $row}
        even-r {list [expr {$col - ($row + 1) / 2}] $row}
        odd-q {list $col [expr {$row - $col / 2}]}
        even-q {list $col [expr {$row - ($col + 1) / 2}]}
    }
}

proc random_world {} {
    set kind [random_pick {cols rows both both disk}]
    if {$kind eq "disk"} {
        set radius [random_int 1 4]
        return [dict create keys "\"wrap_radius\":$radius" cells [disk_cells 0 0 $radius] \
            periods [list [list [expr {2 * $radius + 1}] -$radius] [list $radius [expr {$radius + 1}]]]]
    }
    set layout [random_pick {odd-r even-r odd-q even-q}]
    lassign [list [random_int 3 8] [random_pick {4 6 8}]] cols rows
    if {[string match *q $layout]} {lassign [list $rows $cols] cols rows}
    set keys "\"layout\":\"$layout\""
    set periods {}
    if {$kind ne "rows"} {
        append keys ",\"wrap_cols\":$cols"
        lappend periods [offset_cell $cols 0 $layout]
    } else {set cols 10}
    if {$kind ne "cols"} {
        append keys ",\"wrap_rows\":$rows"
        lappend periods [offset_cell 0 $rows $layout]
    } else {set rows 10}
    for {set col 0} {$col < $cols} {incr col} {
        for {set row 0} {$row < $rows} {incr row} {lappend cells [offset_cell $col $row $layout]}
    }
    dict create keys $keys periods $periods cells [sort_cells $cells]
}

# The cell moved by up to `most` of each period, either way.
proc copies_of {world cell most} {
    set copies [list $cell]
    foreach period [dict get $world periods] {
        lassign $period dq dr
        set moved {}
        foreach copy $copies {
            lassign $copy q r
            for {set k -$most} {$k <= $most} {incr k} {
                lappend moved [list [expr {$q + $k * $dq}] [expr {$r + $k * $dr}]]
            }
        }
        set copies $moved
    }
    return $copies
}

# A copy of the cell that is not in the world.
proc stray_copy {world cell} {
    random_pick [lsearch -all -inline -not -exact [copies_of $world $cell 1] $cell]
}

# The fewest steps to a copy of `to`, and the copies that near. Both cells are in the world.
proc nearest_copies {world from to} {
    set least 1000
    foreach copy [copies_of $world $to [expr {[llength [dict get $world periods]] == 1 ? 5 : 2}]] {
        set steps [distance {*}$from {*}$copy]
        if {$steps < $least} {lassign [list $steps {}] least nearest}
        if {$steps == $least} {lappend nearest $copy}
    }
    list $least $nearest
}

# Each cell of the world and of the copies around it, to the cell that it is.
proc unrolled_cells {world most} {
    foreach cell [dict get $world cells] {
        foreach copy [copies_of $world $cell $most] {dict set unrolled $copy $cell}
    }
    return $unrolled
}

# Random walls, as {rows pairs}: each by any of its names, and the ordered pairs of cells they part.
# Some rows lie wholly outside the world, and part nothing.
proc random_world_walls {world probability} {
    set unrolled [unrolled_cells $world 1]
    lassign {} rows pairs
    foreach cell [dict get $world cells] {
        foreach dir {0 1 2} {
            set across [neighbour {*}$cell $dir]
            if {![chance $probability] || ![dict exists $unrolled $across]} continue
            set other [dict get $unrolled $across]
            set back [expr {$dir + 3}]
            if {[chance 0.2] && $other eq $across} {
                lappend rows [list {*}[stray_copy $world $cell] $dir]
                continue
            }
            lappend rows [random_pick [list [list {*}$cell $dir] [list {*}$across $back] \
                [list {*}$other $back] [list {*}[neighbour {*}$other $back] $dir]]]
            dict set pairs [list $cell $other] 1
            dict set pairs [list $other $cell] 1
        }
    }
    list $rows $pairs
}
