# Boards as dicts from {q r} to cost, and slow, plain references for routes over them.

source $root/tests/search/boards.tcl

proc cost_rows {costs} {
    lmap {cell cost} $costs {list {*}$cell $cost}
}

# A hextable `world`. `cost` and `keep` are SQL over q, r and x, a seeded random number.
proc make_world {cells cost {keep 1}} {
    db eval "DROP TABLE IF EXISTS world; CREATE VIRTUAL TABLE world USING hextable(cost);
        INSERT INTO world(q, r, cost) SELECT q, r, $cost
        FROM (SELECT *, hex_random(q, r, 1) AS x FROM $cells) WHERE $keep"
}

proc command {word} {
    db eval {INSERT INTO world(world) VALUES ($word)}
}

proc index_state {} {
    db onecolumn {SELECT index_state FROM hextable_info('world')}
}

# `rules` has the dicts costs, blocked, stops, walls (by edge_name) and exits (by {q r dir}).
proc move_cost {rules start from dir} {
    set to [neighbour {*}$from $dir]
    if {![dict exists $rules costs $to] || [dict exists $rules blocked $to] ||
        [dict exists $rules walls [edge_name {*}$from $dir]] ||
        ([dict exists $rules stops $from] && $from ne $start)} {return Inf}
    set exit [list {*}$from $dir]
    set extra [expr {[dict exists $rules exits $exit] ? [dict get $rules exits $exit] : 0}]
    expr {[dict get $rules costs $to] + $extra}
}

# Relaxes moves until none helps.
proc least_totals {rules start} {
    set totals [dict create $start 0]
    set waiting [list $start]
    for {set next 0} {$next < [llength $waiting]} {incr next} {
        set from [lindex $waiting $next]
        for {set dir 0} {$dir < 6} {incr dir} {
            set total [expr {[dict get $totals $from] + [move_cost $rules $start $from $dir]}]
            set to [neighbour {*}$from $dir]
            if {$total < Inf && (![dict exists $totals $to] || $total < [dict get $totals $to])} {
                dict set totals $to $total
                lappend waiting $to
            }
        }
    }
    return $totals
}

proc same_cost {a b} {
    expr {$a eq $b || ($a ne "none" && $b ne "none" && abs($a - $b) <= 1e-11 * abs($b))}
}

# "" if hex_path gives a legal route with no loop, whose totals are right and end at `least` (or
# no route, for "none"). Otherwise what is wrong.
proc route_fault {rules board start goal least} {
    set total none
    set seen {}
    db eval "SELECT * FROM hex_path([join [concat $start $goal] ,], $board)" row {
        set cell [list $row(q) $row(r)]
        if {$total eq "none"} {
            if {$cell ne $start} {return "starts at $cell"}
            set total 0
        } else {
            if {$cell ne [neighbour {*}$last $row(dir)]} {return "jumps to $cell"}
            set total [expr {$total + [move_cost $rules $start $last $row(dir)]}]
        }
        if {![same_cost $row(cost) $total]} {return "$row(cost) for $total at $cell"}
        if {[dict exists $seen $cell]} {return "comes back to $cell"}
        dict set seen [set last $cell] 1
    }
    if {$total ne "none" && $last ne $goal} {return "ends at $last"}
    if {![same_cost $total $least]} {return "costs $total, not $least"}
}

# For larger boards, where the reference is the search behind hex_reach, which takes no guidance:
# those of `count` goals drawn from `world` whose routes cost something else.
proc wrong_goals {board start count} {
    lassign $start q r
    set seed [random_int 1 1000000]
    db eval "
        WITH goals AS MATERIALIZED (
            SELECT q, r FROM world ORDER BY hex_random(q, r, \$seed) LIMIT \$count),
        costs AS MATERIALIZED (
            SELECT g.q, g.r, t.cost AS least,
                   (SELECT max(p.cost) FROM hex_path(\$q, \$r, g.q, g.r, $board) p) AS found
            FROM goals g LEFT JOIN hex_reach(\$q, \$r, 9e999, $board) t USING (q, r))
        SELECT * FROM costs WHERE NOT coalesce(abs(found - least) <= 1e-11 * least, found IS least)"
}
