# What every search must give, worked out as plainly as the manual says it.
#
# The board is the array ::rules. A node is {q r facing}, where the facing is NULL for a unit that has
# none. Where one place needs several scores, a fourth word tells them apart: the turn in which a unit
# crosses a cell of `no_stop`, or "start" for a source that is one of `stops`.

source $root/tests/search/one_route_boards.tcl

# The board ---------------------------------------------------------------------------------------

proc has_rule {key} {
    info exists ::rules($key)
}

proc rule_or {key fallback} {
    expr {[info exists ::rules($key)] ? $::rules($key) : $fallback}
}

proc value_or {key fallback} {
    expr {[info exists ::at($key)] ? $::at($key) : $fallback}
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

proc beside {cell dir} {
    wrapped {*}[neighbour {*}$cell $dir]
}

# Files each row of the board's tables in ::at, under its table and its cell or side.
proc index_tables {} {
    unset -nocomplain ::at ::moves
    set ::covered_at_start {}
    foreach name {blocked stops no_stop roads} {
        foreach cell [rule_or $name {}] {set ::at($name,[wrapped {*}$cell]) 1}
    }
    foreach name {costs heights extra} {
        foreach row [rule_or $name {}] {set ::at($name,[lrange $row 0 1]) [lindex $row 2]}
    }
    foreach row [lsort -real -index 3 [rule_or exits {}]] {
        set ::at(exits,[lrange $row 0 2]) [lindex $row 3]
    }
    foreach wall [rule_or walls {}] {
        lassign $wall q r dir
        set across [neighbour $q $r $dir]
        if {![in_world $q $r] && ![in_world {*}$across]} continue
        set ::at(walls,[list {*}[wrapped $q $r] $dir]) 1
        set ::at(walls,[list {*}[wrapped {*}$across] [expr {($dir + 3) % 6}]]) 1
    }
    foreach link [rule_or links {}] {
        lappend ::at(links,[wrapped {*}[lrange $link 0 1]]) \
            [wrapped {*}[lrange $link 2 3]] [lindex $link 4]
    }
}

proc is_endless {} {
    expr {![has_rule costs] && ![has_rule heights]}
}

proc cost_type {} {
    foreach key {costs exits links climb pace per_turn spent extra roads} {
        if {[has_rule $key]} {return real}
    }
    expr {[rule_or directions 6] > 6 ? "real" : "integer"}
}

proc is_in {set cell} {
    expr {[info exists ::at($set,$cell)] && $cell ni $::covered_at_start}
}

proc is_passable {cell} {
    expr {[in_range {*}$cell] && ![is_in blocked $cell] &&
          (![has_rule costs] || [info exists ::at(costs,$cell)]) &&
          (![has_rule heights] || [info exists ::at(heights,$cell)])}
}

proc has_wall {cell dir} {
    info exists ::at(walls,[list {*}$cell $dir])
}

# What moves cost. Inf stands for one that cannot be made -----------------------------------------

proc curve_at {key rise fallback} {
    if {![has_rule $key]} {return $fallback}
    foreach low [lrange $::rules($key) 0 end-1] high [lrange $::rules($key) 1 end] {
        lassign [concat $low $high] x0 y0 x1 y1
        if {$rise >= $x0 && $rise <= $x1} {return [expr {$y0 + ($y1 - $y0) * double($rise - $x0) / ($x1 - $x0)}]}
    }
    return Inf
}

proc step_cost {from dir {scale 1}} {
    set to [beside $from $dir]
    set rise 0
    if {[info exists ::at(heights,$from)] && [info exists ::at(heights,$to)]} {
        set rise [expr {$::at(heights,$to) - $::at(heights,$from)}]
    }
    set pace [curve_at pace $rise 1]
    if {$pace == Inf || [has_wall $from $dir]} {return Inf}
    set cost [value_or costs,$to [expr {![has_rule costs]}]]
    if {[info exists ::at(roads,$from)] && [info exists ::at(roads,$to)]} {
        set cost [expr {min($cost, $::rules(road_cost))}]
    }
    expr {$cost * $pace * $scale + [curve_at climb $rise 0] + [value_or exits,[list {*}$from $dir] 0] +
          [value_or extra,$to 0]}
}

# The directions of each way to stride, with its straight length over its number of steps.
proc stride_ways {} {
    set ways {}
    foreach a {0 1 2 3 4 5} {
        foreach b [list [expr {($a + 1) % 6}] [expr {($a + 5) % 6}]] {
            if {[rule_or directions 6] >= 12} {lappend ways [list $a $b] [expr {sqrt(3) / 2}]}
            if {[rule_or directions 6] >= 24} {lappend ways [list $a $b $a] [expr {sqrt(7) / 3}]}
        }
    }
    return $ways
}

proc dir_between {from to} {
    foreach dir {0 1 2 3 4 5} {
        if {[beside $from $dir] eq $to} {return $dir}
    }
    return NULL
}

# {kind to dir cost ...} for the steps, strides and links from a cell, whether or not they can enter `to`.
proc moves_from {cell} {
    if {[info exists ::moves($cell)]} {return $::moves($cell)}
    set moves {}
    foreach dir {0 1 2 3 4 5} {lappend moves step [beside $cell $dir] $dir [step_cost $cell $dir]}
    foreach {dirs scale} [stride_ways] {
        lassign [list $cell 0 0] to cost steps
        foreach dir $dirs {
            if {[incr steps] > 1 && ![is_passable $to]} {set cost Inf}
            set cost [expr {$cost + [step_cost $to $dir $scale]}]
            set to [beside $to $dir]
        }
        lappend moves stride $to NULL $cost
    }
    foreach {to cost} [value_or links,$cell {}] {
        lappend moves link $to [dir_between $cell $to] [expr {$cost + [value_or extra,$to 0]}]
    }
    set ::moves($cell) $moves
}

# Turns -------------------------------------------------------------------------------------------

proc turns_done {total} {
    expr {int(floor(double($total) / $::rules(per_turn) + 1e-9))}
}

# The total once the unit has given up what is left of a turn that it has begun.
proc after_waiting {total} {
    expr {ceil(double($total) / $::rules(per_turn) - 1e-9) * $::rules(per_turn)}
}

proc total_after {total cost {may_wait 1}} {
    if {![has_rule per_turn] || $cost == Inf} {return [expr {$total + $cost}]}
    set turn $::rules(per_turn)
    set overspend [rule_or overspend 0]
    set end [expr {([turns_done $total] + 1) * $turn}]
    if {$total + $cost <= $end + 1e-9 * $turn} {return [expr {$total + $cost}]}
    if {$overspend eq "1"} {return $end}
    if {!$may_wait || $cost > $turn * (1 + 1e-9) && $overspend ne "first"} {return Inf}
    expr {[after_waiting $total] + min($cost, $turn)}
}

# The unit ----------------------------------------------------------------------------------------

proc is_wide {} {
    expr {[llength [rule_or footprint {}]] > 1}
}

# The footprint's offsets at a facing, with the unit's own cell first.
proc offsets {facing} {
    set offsets [list {0 0} {*}[lsearch -all -inline -not $::rules(footprint) {0 0}]]
    for {set turn 0} {$facing ne "NULL" && $turn < $facing} {incr turn} {
        set offsets [lmap offset $offsets {
            lassign $offset q r
            list [expr {$q + $r}] [expr {-$q}]
        }]
    }
    return $offsets
}

proc covered {node} {
    lassign $node q r facing
    if {![is_wide]} {return [list [list $q $r]]}
    lmap offset [offsets $facing] {wrapped [expr {$q + [lindex $offset 0]}] [expr {$r + [lindex $offset 1]}]}
}

proc any_in {set cells} {
    foreach cell $cells {
        if {[is_in $set $cell]} {return 1}
    }
    return 0
}

# Every cell of the unit can be there, and no wall runs between two of them.
proc has_room {node} {
    if {![is_wide]} {return [is_passable [lrange $node 0 1]]}
    set offsets [offsets [lindex $node 2]]
    foreach cell [covered $node] offset $offsets {
        if {![is_passable $cell]} {return 0}
        foreach dir {0 1 2} {
            if {[has_wall $cell $dir] && [neighbour {*}$offset $dir] in $offsets} {return 0}
        }
    }
    return 1
}

proc crosses_wall {node dir} {
    foreach cell [covered $node] {
        if {[has_wall $cell $dir]} {return 1}
    }
    return 0
}

# `home` is the cell in which the unit began.
proc can_stay {node home} {
    expr {![has_rule no_stop] || ![is_wide] && [lrange $node 0 1] eq $home || ![any_in no_stop [covered $node]]}
}

# {next dir cost entered ...} for each move, where `entered` lists the cells that it moves into.
proc legal_moves {node home} {
    set cell [lrange $node 0 1]
    set facing [lindex $node 2]
    set moves {}
    foreach change [expr {$facing eq "NULL" ? {} : {1 5}}] {
        set next [list {*}$cell [expr {($facing + $change) % 6}]]
        if {[is_wide] && ![has_room $next]} continue
        lappend moves $next NULL [rule_or pivot 1] [lrange [covered $next] 1 end]
    }
    if {![has_rule per_turn] && ([is_wide] || $cell ne $home) && [any_in stops [covered $node]]} {return $moves}
    foreach {kind to dir cost} [moves_from $cell] {
        if {$facing ne "NULL" && $dir ne "NULL" && $dir != $facing} {
            if {$kind ne "step" || ![has_rule reverse] || $dir != ($facing + 3) % 6} continue
            set cost [expr {$cost * $::rules(reverse)}]
        }
        set next [list {*}$to $facing]
        if {$cost == Inf || ![has_room $next] || $kind eq "step" && [crosses_wall $node $dir]} continue
        lappend moves $next $dir $cost [covered $next]
    }
    return $moves
}

# {next dir total ...} for each way to go on from a node that was reached with `total`.
proc next_nodes {node total home {haven {}}} {
    set ways {}
    set may_wait [can_stay $node $home]
    foreach {next dir cost entered} [legal_moves $node $home] {
        if {![has_rule per_turn]} {
            lappend ways $next $dir [expr {$total + $cost}]
            continue
        }
        set ends_turn [any_in stops $entered]
        if {[can_stay $next $home]} {
            set after [total_after $total $cost $may_wait]
            lappend ways $next $dir [expr {$ends_turn && $after != Inf ? [after_waiting $after] : $after}]
            continue
        }
        foreach before [list $total {*}[if {$may_wait} {after_waiting $total}]] {
            set after [total_after $before $cost 0]
            if {$after == Inf || $ends_turn || [rank [after_waiting $after]] == [rank $after]} continue
            lappend ways [list {*}$next [turns_done $after]] $dir $after
        }
    }
    if {$haven eq {}} {return $ways}
    foreach {kind to dir cost} [moves_from [lrange $node 0 1]] {
        if {$to eq $haven} {lappend ways [list {*}$to NULL] $dir [expr {$total + $cost}]}
    }
    return $ways
}

# The same for `toward`: the nodes from which one move leads here, with that move's direction.
proc nodes_before {node total home} {
    set cell [lrange $node 0 1]
    if {$cell ne $home && [is_in stops $cell]} {return {}}
    set span [dict get {6 1 12 2 24 3} [rule_or directions 6]]
    set near [lmap other [disk_cells {*}$cell $span] {wrapped {*}$other}]
    foreach link [rule_or links {}] {lappend near [wrapped {*}[lrange $link 0 1]]}
    set ways {}
    foreach from [lsort -unique $near] {
        if {![is_passable $from]} continue
        foreach {kind to dir cost} [moves_from $from] {
            if {$to eq $cell} {lappend ways [list {*}$from NULL] $dir [expr {$total + $cost}]}
        }
    }
    return $ways
}

# Scores ------------------------------------------------------------------------------------------

# A score as one number, lower for a better one. Totals on these boards are small, and differ either
# by rounding alone or by far more than 2^-26.
proc rank {total {free_moves 0}} {
    expr {round($total * 2**26) * 4096 + $free_moves}
}

proc is_within {total budget} {
    expr {$total != Inf && $total <= $budget + 1e-9 * max(1, $budget)}
}

# An endless board is searched as far round its tables as a best way could need.
proc is_near {node} {
    lassign $node q r facing
    if {$::wrap ne {}} {return [expr {[distance $q $r 0 0] <= $::radius + 14}]}
    set clear [expr {$::radius + 1 + ([is_wide] || [has_rule directions] ? 2 : 0)}]
    expr {[distance $q $r {*}$::centre] <= ($facing eq "NULL" ? $clear : 2 * $clear)}
}

# Dijkstra's algorithm from `starts`, a dict of nodes and totals. It gives a dict of each node's
# {total free_moves arrivals}, where the arrivals are the {from dir total} of all moves that give the node
# that score. It goes no further than the budget, or than the cheapest node that matches one of `goals`.
proc scores {starts budget {moves next_nodes} {goals {}}} {
    set first [lindex $starts 0]
    set ::covered_at_start [expr {[is_wide] ? [covered $first] : {}}]
    set is_bounded [expr {$budget != Inf}]
    set open {}
    dict for {node total} $starts {
        dict set scores $node [list $total 0 {}]
        lappend open [list [rank $total] $node]
    }
    set open [lsort -integer -index 0 $open]
    for {set i 0} {$i < [llength $open]} {incr i} {
        set node [lindex $open $i 1]
        if {[incr visits($node)] > 1} continue
        lassign [dict get $scores $node] total free_moves
        if {![is_within $total $budget]} break
        set home [lrange [expr {[lindex $node 3] eq "start" ? $node : [dict size $starts] == 1 ? $first : {}}] 0 1]
        foreach goal $goals {
            if {[string match $goal $node] && [can_stay $node $home]} {set budget $total}
        }
        foreach {next dir after} [$moves $node $total $home] {
            if {![is_within $after $budget] || !$is_bounded && ![is_near $next]} continue
            set free [expr {$free_moves + ([rank $after] == [rank $total])}]
            set rank [rank $after $free]
            set known [expr {[dict exists $scores $next] ? [dict get $scores $next] : {}}]
            if {$known eq {} || $rank < [rank {*}[lrange $known 0 1]]} {
                dict set scores $next [list $after $free [list [list $node $dir $after]]]
                set place [lsearch -sorted -bisect -integer -index 0 $open $rank]
                set open [linsert $open[set open {}] $place+1 [list $rank $next]]
            } elseif {$rank == [rank {*}[lrange $known 0 1]]} {
                dict set scores $next [lreplace $known 2 2 [list {*}[lindex $known 2] [list $node $dir $after]]]
            }
        }
    }
    return $scores
}

proc least_totals {start total budget {moves next_nodes}} {
    dict map {node score} [scores [list $start $total] $budget $moves] {lindex $score 0}
}

proc flood_moves {} {
    expr {[has_rule toward] ? "nodes_before" : "next_nodes"}
}

proc lowest_dir {arrivals} {
    lindex [lsort [list NULL {*}[lmap arrival $arrivals {lindex $arrival 1}]]] 0
}

# The rows of each function -----------------------------------------------------------------------

proc reach_rows {cell budget {facing NULL}} {
    set home [wrapped {*}$cell]
    set moves [expr {$facing eq "NULL" ? [flood_moves] : "next_nodes"}]
    set rows {}
    dict for {node score} [scores [list [list {*}$home $facing] [rule_or spent 0]] $budget $moves] {
        if {![can_stay $node $home]} continue
        lassign $score total - arrivals
        if {$facing ne "NULL"} {
            lappend rows [list {*}$node $total]
        } else {
            lappend rows [list {*}[lrange $node 0 1] $total [lowest_dir $arrivals]]
        }
    }
    sort_cells [lsort -index 2 $rows]
}

# A dict from each cell to {total sources}: its least total from `own`, a dict of sources and their
# starting totals, and all the sources that give it, sorted.
proc nearest_sources {own budget} {
    set nearest {}
    foreach source [sort_cells [dict keys $own]] {
        dict for {node total} [least_totals [list {*}$source NULL] [dict get $own $source] $budget [flood_moves]] {
            set cell [lrange $node 0 1]
            lassign [expr {[dict exists $nearest $cell] ? [dict get $nearest $cell] : {}}] least sources
            if {$least eq {} || [rank $total] < [rank $least]} {
                dict set nearest $cell [list $total [list $source]]
            } elseif {[rank $total] == [rank $least]} {
                dict set nearest $cell [list $least [list {*}$sources $source]]
            }
        }
    }
    dict map {cell found} $nearest {
        if {$cell in [lindex $found 1]} {lset found 1 [list $cell]}
        set found
    }
}

# `sources` has rows {q r starting_total}.
proc nearest_rows {sources budget} {
    foreach source [lsort -real -decreasing -index 2 $sources] {
        dict set own [wrapped {*}[lrange $source 0 1]] [expr {[lindex $source 2] + [rule_or spent 0]}]
    }
    set nearest [nearest_sources $own $budget]
    dict for {cell total} $own {
        dict set starts [list {*}$cell NULL {*}[if {[is_in stops $cell]} {list start}]] $total
    }
    set scores [scores $starts $budget [flood_moves]]
    sort_cells [lmap {cell found} $nearest {
        lassign $found total tied
        set source [lindex $tied 0]
        set arrivals [if {$source ne $cell} {lindex [dict get $scores [list {*}$cell NULL]] 2}]
        set from_same [lmap arrival $arrivals {
            set from [lrange [lindex $arrival 0] 0 1]
            if {[lindex [dict get $nearest $from] 1 0] ne $source} continue
            set arrival
        }]
        list {*}$cell $total [lowest_dir [expr {$from_same eq {} ? $arrivals : $from_same}]] \
            {*}$source [expr {[llength $tied] > 1}]
    }]
}

proc matrix_rows {sources targets budget} {
    set rows {}
    foreach source [world_cells $sources] {
        set totals [least_totals [list {*}$source NULL] [rule_or spent 0] Inf]
        foreach target [world_cells $targets] {
            if {![dict exists $totals [list {*}$target NULL]]} continue
            set total [dict get $totals [list {*}$target NULL]]
            if {$target eq $source || [is_within $total $budget]} {lappend rows [list {*}$source {*}$target $total]}
        }
    }
    return $rows
}

proc world_cells {cells} {
    sort_cells [lsort -unique [lmap cell $cells {wrapped {*}$cell}]]
}

# The copy of a cell that is fewest steps from `home`, and sorts first.
proc nearest_copy {cell home} {
    if {$::wrap eq {}} {return $cell}
    set steps [db onecolumn "SELECT hex_distance([join $home ,], [join $cell ,], \$::wrap)"]
    foreach copy [disk_cells {*}$home $steps] {
        if {[wrapped {*}$copy] eq $cell} {return $copy}
    }
}

# The one route to the node `last`, as a list of {node dir total}.
proc trace_route {scores home last} {
    lassign $home q0 r0
    lassign [nearest_copy [lrange $last 0 1] $home] q1 r1
    set route {}
    for {set node $last} {[lindex [dict get $scores $node] 2] ne {}} {set node $from} {
        set choices [lmap arrival [lindex [dict get $scores $node] 2] {
            lassign [nearest_copy [lrange [lindex $arrival 0] 0 1] $home] q r
            set off_line [expr {abs(($q - $q0) * ($r1 - $r0) - ($r - $r0) * ($q1 - $q0))}]
            list $off_line $q $r [lindex $arrival 0 2] [lindex $arrival 1] $arrival
        }]
        foreach {column order} {4 -ascii 3 -ascii 2 -integer 1 -integer 0 -integer} {
            set choices [lsort $order -index $column $choices]
        }
        lassign [lindex $choices 0 5] from dir total
        lappend route [list $node $dir $total]
    }
    lreverse [lappend route [list $node NULL [rule_or spent 0]]]
}

# The rows of hex_path_to, which with one goal are those of hex_path.
proc path_rows {cell goals} {
    set home [wrapped {*}$cell]
    set goals [lmap goal [world_cells $goals] {list {*}$goal NULL}]
    set start [list {*}$home NULL]
    set scores [scores [list $start [rule_or spent 0]] Inf next_nodes $goals]
    set ends [lmap goal $goals {
        if {![dict exists $scores $goal] || ![can_stay $goal $home]} continue
        list [rank [lindex [dict get $scores $goal] 0] [expr {$goal ne $start}]] $goal
    }]
    if {$ends eq {}} return
    set step -1
    lmap move [trace_route $scores $home [lindex [lsort -integer -index 0 $ends] 0 1]] {
        lassign $move node dir total
        list {*}[lrange $node 0 1] [incr step] $total $dir
    }
}

proc facing_path_rows {cell facing goal last_facing} {
    set home [wrapped {*}$cell]
    set goals [lmap last [expr {$last_facing eq "NULL" ? {0 1 2 3 4 5} : $last_facing}] {
        list {*}[wrapped {*}$goal] $last
    }]
    set scores [scores [list [list {*}$home $facing] [rule_or spent 0]] Inf next_nodes $goals]
    set ends [lmap goal $goals {
        if {![dict exists $scores $goal] || ![can_stay $goal $home]} continue
        list [rank {*}[lrange [dict get $scores $goal] 0 1]] $goal
    }]
    if {$ends eq {}} return
    set step -1
    lmap move [trace_route $scores $home [lindex [lsort -integer -index 0 $ends] 0 1]] {
        list {*}[lrange [lindex $move 0] 0 2] [incr step] [lindex $move 2]
    }
}
