# Random boards with any mix of rules, and a search that follows the reference's words as plainly as
# it can. The board under test is the array ::rules. A node is {q r facing}, where the facing is NULL
# for a unit that has none. Every number is a multiple of a power of two, so all sums are exact.

source $root/tests/search/boards.tcl

proc has_rule {key} {
    info exists ::rules($key)
}

proc wrapped {q r} {
    if {$::wrap eq {}} {return [list $q $r]}
    if {![info exists ::wrapped($q,$r)]} {
        set ::wrapped($q,$r) [db eval {SELECT q, r FROM hex_wrap($q, $r, $::wrap)}]
    }
    return $::wrapped($q,$r)
}

proc in_world {q r} {
    expr {[wrapped $q $r] eq [list $q $r]}
}

# Making a board ----------------------------------------------------------------------------------

proc random_wrap {} {
    set layout [random_pick {odd-r even-r odd-q even-q}]
    set cols [random_pick [expr {[string match *-q $layout] ? {4 6 8} : {3 5 8}}]]
    set rows [random_pick [expr {[string match *-r $layout] ? {4 6 8} : {3 5 8}}]]
    random_pick [list [list wrap_radius [random_int 1 4]] [list layout $layout wrap_cols $cols] \
        [list layout $layout wrap_rows $rows] [list layout $layout wrap_cols $cols wrap_rows $rows]]
}

proc valued {items values} {
    lmap item $items {list {*}$item [random_pick $values]}
}

# The rows of each table, which on a world that wraps may lie outside it.
proc random_tables {cells} {
    global rules
    if {[chance 0.6]} {set rules(blocked) [some_of $cells [random_pick {0.1 0.3}]]}
    if {[chance 0.4]} {set rules(walls) [random_sides $cells [random_pick {0.03 0.15}]]}
    if {[chance 0.4]} {set rules(stops) [some_of $cells [random_pick {0.1 0.4}]]}
    # With both per_turn and stops, no move may be free.
    set free [expr {[has_rule per_turn] && [has_rule stops] ? 0.5 : 0}]
    if {[chance 0.55]} {
        set values [random_pick [list 1 {1 2 3} {0.5 1 1.75 4} [list $free $free 1]]]
        set rules(costs) [valued [some_of $cells 0.92] $values]
        if {[chance 0.4]} {set rules(least_cost) [tcl::mathfunc::min {*}$values]}
    }
    if {[chance 0.3]} {set rules(exits) [valued [random_sides $cells 0.15] {0 0.5 1 3 9e999}]}
    if {[chance 0.4]} {
        set rules(links) [lmap try [lrepeat [random_pick {1 3 6 20}] {}] {
            set from [random_pick $cells]
            set to [neighbour {*}$from [random_int 0 5]]
            if {[chance 0.5] || ![in_range {*}$to]} {set to [random_pick $cells]}
            list {*}$from {*}$to [random_pick [list $free 0.25 1 2.5 6]]
        }]
    }
    if {[chance 0.3]} {
        set rules(heights) [valued [some_of $cells 0.95] {0 0 1 2 -1.5 3}]
        set curves [random_pick {climb pace {climb pace}}]
        if {"climb" in $curves} {set rules(climb) [random_pick {{{-4 1} {0 0} {2 3}} {{-8 0.5} {8 4.5}}}]}
        if {"pace" in $curves} {set rules(pace) [random_pick {{{-2 0.5} {0 1} {4 2}} {{-4 2} {4 3}}}]}
    }
    if {[chance 0.5]} {set rules(pivot) [random_pick [list $free 0.5 2 3]]}
}

proc index_tables {} {
    global rules
    foreach name {blocked stops costs heights} {
        foreach row [expr {[has_rule $name] ? $rules($name) : {}}] {
            set ::at($name,[lrange $row 0 1]) [lindex $row 2]
        }
    }
    foreach row [expr {[has_rule exits] ? [lsort -real -index 3 $rules(exits)] : {}}] {
        set ::at(exits,[lrange $row 0 2]) [lindex $row 3]
    }
    foreach wall [expr {[has_rule walls] ? $rules(walls) : {}}] {
        lassign $wall q r dir
        set across [neighbour $q $r $dir]
        if {![in_world $q $r] && ![in_world {*}$across]} continue
        set ::at(walls,[list {*}[wrapped $q $r] $dir]) 1
        set ::at(walls,[list {*}[wrapped {*}$across] [expr {($dir + 3) % 6}]]) 1
    }
    foreach link [expr {[has_rule links] ? $rules(links) : {}}] {
        lappend ::at(links,[wrapped {*}[lrange $link 0 1]]) \
            [wrapped {*}[lrange $link 2 3]] [lindex $link 4]
    }
}

# SQL for the board: a JSON object with lists, one with names, and hex_board with packed values.
proc board_forms {} {
    set tables {blocked {hexset {q r}} stops {hexset {q r}} walls {edgeset {q r dir}}
        costs {hexmap {q r cost}} heights {hexmap {q r height}} exits {exitmap {q r dir cost}}
        links {{} {q r to_q to_r cost}}}
    lassign {} json named packed
    foreach {key value} [array get ::rules] {
        if {[dict exists $tables $key]} {
            set forms [argument_forms $key {*}[dict get $tables $key] $value]
            lappend json "\"$key\":[json_rows $value]"
            lappend named "\"$key\":\"$key\""
            lappend packed '$key' [dict get $forms [expr {$key eq "links" ? "json" : "packed"}]]
            continue
        }
        set text [expr {$key in {climb pace} ? [json_rows $value] : "\"$value\""}]
        if {[string is double $value]} {set text $value}
        lappend json "\"$key\":$text"
        lappend named "\"$key\":$text"
        lappend packed '$key' '[string trim $text \"]'
    }
    list '{[join $json ,]}' '{[join $named ,]}' hex_board([join $packed ,])
}

# Sets ::rules, ::forms, and ::cells, the cells that starts and goals are picked from.
proc random_rules {radius} {
    global rules
    unset -nocomplain rules ::at ::wrapped ::moves
    array set rules [expr {[chance 0.35] ? [random_wrap] : {}}]
    set ::wrap [expr {[array size rules] ? [lindex [board_forms] 0] : {}}]
    set ::wrap [string trim $::wrap ']
    set ::centre [expr {$::wrap eq {} ? [random_centre] : {1 2}}]
    set ::radius $radius
    set ::cells [board_cells {*}$::centre $radius]
    if {[chance 0.4]} {
        set rules(per_turn) [random_pick {0.5 1 2 2.5 3 4}]
        if {[chance 0.5]} {set rules(overspend) [random_pick {1 first}]}
    }
    if {[chance 0.25]} {set rules(spent) [random_pick {0 0.5 2 3}]}
    if {![has_rule per_turn] && ![has_rule spent] && [chance 0.3]} {set rules(toward) 1}
    random_tables $::cells
    index_tables
    set ::forms [board_forms]
}

proc is_endless {} {
    expr {![has_rule costs] && ![has_rule heights]}
}

proc cost_type {} {
    foreach key {costs exits links climb pace per_turn spent} {
        if {[has_rule $key]} {return real}
    }
    return integer
}

# The rules ---------------------------------------------------------------------------------------

proc rule_or {key fallback} {
    expr {[has_rule $key] ? $::rules($key) : $fallback}
}

proc value_or {key fallback} {
    expr {[info exists ::at($key)] ? $::at($key) : $fallback}
}

proc is_passable {cell} {
    expr {[in_range {*}$cell] && ![info exists ::at(blocked,$cell)] &&
          (![has_rule costs] || [info exists ::at(costs,$cell)]) &&
          (![has_rule heights] || [info exists ::at(heights,$cell)])}
}

proc curve_at {key rise fallback} {
    if {![has_rule $key]} {return $fallback}
    foreach low [lrange $::rules($key) 0 end-1] high [lrange $::rules($key) 1 end] {
        lassign [concat $low $high] x0 y0 x1 y1
        if {$rise >= $x0 && $rise <= $x1} {return [expr {$y0 + ($y1 - $y0) * double($rise - $x0) / ($x1 - $x0)}]}
    }
    return Inf
}

proc dir_between {from to} {
    foreach dir {0 1 2 3 4 5} {
        if {[wrapped {*}[neighbour {*}$from $dir]] eq $to} {return $dir}
    }
    return NULL
}

# {to dir cost ...} for the steps and links from a cell, whether or not they can enter `to`.
proc moves_from {cell} {
    if {[info exists ::moves($cell)]} {return $::moves($cell)}
    set moves {}
    foreach dir {0 1 2 3 4 5} {
        set to [wrapped {*}[neighbour {*}$cell $dir]]
        set rise 0
        if {[info exists ::at(heights,$cell)] && [info exists ::at(heights,$to)]} {
            set rise [expr {$::at(heights,$to) - $::at(heights,$cell)}]
        }
        set pace [curve_at pace $rise 1]
        set extra [expr {[curve_at climb $rise 0] + [value_or exits,[list {*}$cell $dir] 0]}]
        if {$pace == Inf || $extra == Inf || [info exists ::at(walls,[list {*}$cell $dir])]} continue
        lappend moves $to $dir [expr {[value_or costs,$to [expr {![has_rule costs]}]] * $pace + $extra}]
    }
    foreach {to cost} [value_or links,$cell {}] {lappend moves $to [dir_between $cell $to] $cost}
    set ::moves($cell) $moves
}

# Inf if the move cannot be made.
proc total_after {total cost enters_stop} {
    if {![has_rule per_turn]} {return [expr {$total + $cost}]}
    set turn $::rules(per_turn)
    set overspend [rule_or overspend 0]
    set left [expr {$turn - fmod($total, $turn)}]
    if {$cost <= $left} {
        set total [expr {$total + $cost}]
    } elseif {$overspend eq "1"} {
        set total [expr {$total + $left}]
    } elseif {$cost <= $turn || $overspend eq "first"} {
        set total [expr {$total + fmod($left, $turn) + min($cost, $turn)}]
    } else {
        return Inf
    }
    expr {$enters_stop ? ceil(double($total) / $turn) * $turn : $total}
}

# {node dir total ...} for each move of a route that began in the cell `home`. It may enter `haven`
# even if that is impassable.
proc next_nodes {node total home {haven {}}} {
    set cell [lrange $node 0 1]
    set facing [lindex $node 2]
    set next {}
    foreach change [expr {$facing eq "NULL" ? {} : {1 5}}] {
        lappend next [list {*}$cell [expr {($facing + $change) % 6}]] NULL \
            [total_after $total [rule_or pivot 1] 0]
    }
    if {[info exists ::at(stops,$cell)] && $cell ne $home && ![has_rule per_turn]} {return $next}
    foreach {to dir cost} [moves_from $cell] {
        if {$facing ne "NULL" && $dir ne "NULL" && $dir != $facing} continue
        if {$to ne $haven && ![is_passable $to]} continue
        lappend next [list {*}$to $facing] $dir [total_after $total $cost [info exists ::at(stops,$to)]]
    }
    return $next
}

# Searching ---------------------------------------------------------------------------------------

# On an endless board, no cheapest route without facing needs more than a ring around the tables'
# cells and their copies. A budget is bound enough.
proc is_near {node} {
    expr {$::wrap eq {} ? [distance {*}[lrange $node 0 1] {*}$::centre] <= $::radius + 1
                        : [distance {*}[lrange $node 0 1] 0 0] <= $::radius + 14}
}

# The least total of each node, by relaxing moves until nothing changes.
proc least_totals {start total budget} {
    set home [lrange $start 0 1]
    set best [dict create $start $total]
    set changed [list $start]
    for {set i 0} {$i < [llength $changed]} {incr i} {
        set node [lindex $changed $i]
        foreach {next dir after} [next_nodes $node [dict get $best $node] $home] {
            if {$after > $budget || $after == Inf} continue
            if {[dict exists $best $next] && [dict get $best $next] <= $after} continue
            if {$budget == Inf && ![is_near $next]} continue
            dict set best $next $after
            lappend changed $next
        }
    }
    return $best
}

# The same for travel from each node to `source`.
proc least_totals_toward {source total budget} {
    set haven [lrange $source 0 1]
    set best [dict create $source $total]
    set changed [list $source]
    for {set i 0} {$i < [llength $changed]} {incr i} {
        set node [lindex $changed $i]
        set cell [lrange $node 0 1]
        if {$node ne $source && [info exists ::at(stops,$cell)]} continue
        set befores [lmap dir {0 1 2 3 4 5} {wrapped {*}[neighbour {*}$cell $dir]}]
        foreach name [array names ::at links,*] {lappend befores [string range $name 6 end]}
        foreach before [lmap before $befores {if {[is_passable $before]} {set before} else continue}] {
            set next [list {*}$before NULL]
            foreach {to dir cost} [moves_from $before] {
                set after [expr {[dict get $best $node] + $cost}]
                if {$to ne $cell || $after > $budget} continue
                if {[dict exists $best $next] && [dict get $best $next] <= $after} continue
                dict set best $next $after
                lappend changed $next
            }
        }
    }
    return $best
}
