# Small random boards with any mix of rules, full of ties and free moves, and SQL for each in every
# form that a board can take.

source $root/tests/search/boards.tcl

set wrap {}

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

# A set, whose rows lie in the world or at most `::beyond_seam` steps from it.
proc random_set {probability} {
    lmap cell [some_of $::cells $probability] {
        if {1 ni [lmap near [disk_cells {*}$cell $::beyond_seam] {in_world {*}$near}]} continue
        set cell
    }
}

# Empties ::rules, but for a wrap, and sets ::cells, from which rows, starts and goals are picked.
proc random_ground {radius wrap_chance} {
    unset -nocomplain ::rules ::wrapped
    array set ::rules [expr {[chance $wrap_chance] ? [random_wrap] : {}}]
    set ::wrap [expr {[array size ::rules] ? [json_board [array get ::rules]] : {}}]
    set ::centre [expr {$::wrap eq {} ? [random_centre] : {1 2}}]
    set ::radius $radius
    set ::cells [board_cells {*}$::centre $radius]
    set ::beyond_seam 0
}

# The least that a move may cost: with `per_turn` and either of these sets, a free one is an error.
proc cheapest_move {} {
    expr {[has_rule per_turn] && ([has_rule stops] || [has_rule no_stop]) ? 0.5 : 0}
}

# The four keys that a call without a board takes too.
proc add_obstacles {} {
    global rules cells
    set free [cheapest_move]
    if {[chance 0.6]} {set rules(blocked) [random_set [random_pick {0.05 0.1 0.3}]]}
    if {[chance 0.4]} {set rules(walls) [random_sides $cells [random_pick {0.03 0.15}]]}
    if {[chance 0.55]} {
        set choices [list 1 {1 2} {1 2 3} {0.5 1 1.75 4} [list $free $free 1] [list $free 1 1 2]]
        set rules(costs) [valued [some_of $cells 0.92] [random_pick [concat $choices $::rounded_costs]]]
    }
    if {[chance 0.3]} {set rules(exits) [valued [random_sides $cells 0.15] {0 0.5 1 3 9e999}]}
}

# Costs whose sums are rounded, for the tests that allow for that.
set rounded_costs {}

proc add_turns {} {
    global rules
    if {[chance 0.4]} {
        set rules(per_turn) [random_pick {0.5 1 2 2.5 3 4}]
        if {[chance 0.5]} {set rules(overspend) [random_pick {1 first}]}
    }
    if {[chance 0.25]} {set rules(spent) [random_pick {0 0.5 2 3}]}
    if {[chance 0.4]} {set rules(stops) [random_set [random_pick {0.1 0.4}]]}
}

proc add_links_and_slopes {} {
    global rules cells
    if {[chance 0.4]} {
        set rules(links) [lmap try [lrepeat [random_pick {1 3 6 20}] {}] {
            set from [random_pick $cells]
            set to [neighbour {*}$from [random_int 0 5]]
            if {[chance 0.5] || ![in_range {*}$to]} {set to [random_pick $cells]}
            list {*}$from {*}$to [random_pick [list [cheapest_move] 0.25 1 2.5 6]]
        }]
    }
    if {[chance 0.3]} {
        set rules(heights) [valued [some_of $cells 0.95] {0 0 1 2 -1.5 3}]
        set curves [random_pick {climb pace {climb pace}}]
        if {"climb" in $curves} {set rules(climb) [random_pick {{{-4 1} {0 0} {2 3}} {{-8 0.5} {8 4.5}}}]}
        if {"pace" in $curves} {set rules(pace) [random_pick {{{-2 0.5} {0 1} {4 2}} {{-4 2} {4 3}}}]}
    }
    if {[chance 0.5]} {set rules(pivot) [random_pick [list [cheapest_move] 0.5 2 3]]}
}

proc add_toward {} {
    foreach key {per_turn spent no_stop footprint} {
        if {[has_rule $key]} return
    }
    if {[chance 0.3]} {set ::rules(toward) 1}
}

proc add_roads_and_extra {} {
    global rules
    if {[chance 0.5]} {set rules(extra) [valued [some_of $::cells [random_pick {0.1 0.5}]] {0 0.5 1 1 5}]}
    if {[chance 0.5]} {
        set rules(roads) [random_set [random_pick {0.3 0.7}]]
        set rules(road_cost) [random_pick {0.25 0.5 1 2}]
    }
}

# Readies the reference for ::rules, and sets ::forms.
proc finish_rules {} {
    if {[rule_or costs {}] ne {} && [chance 0.4]} {
        set ::rules(least_cost) [lindex [lsort -real -index 2 $::rules(costs)] 0 2]
    }
    index_tables
    set ::forms [board_forms]
}

proc random_rules {radius} {
    random_ground $radius 0.35
    add_turns
    add_toward
    add_obstacles
    add_links_and_slopes
    finish_rules
}

# Its forms ---------------------------------------------------------------------------------------

set board_tables {
    blocked {hexset {q r}} stops {hexset {q r}} no_stop {hexset {q r}} roads {hexset {q r}}
    footprint {hexset {q r}} walls {edgeset {q r dir}} costs {hexmap {q r cost}} extra {hexmap {q r cost}}
    heights {hexmap {q r height}} exits {exitmap {q r dir cost}} links {{} {q r to_q to_r cost}}
}

proc json_value {key value} {
    if {[dict exists $::board_tables $key] || $key in {climb pace}} {return [json_rows $value]}
    expr {[string is double $value] ? $value : "\"$value\""}
}

proc json_board {rules} {
    return "{[join [lmap {key value} $rules {string cat \"$key\": [json_value $key $value]}] ,]}"
}

# SQL for the board: a JSON object with lists, one with names, and hex_board with packed values.
# ::arguments has each table's own forms.
proc board_forms {} {
    lassign {} named packed ::arguments
    foreach {key value} [array get ::rules] {
        if {[dict exists $::board_tables $key]} {
            set forms [argument_forms $key {*}[dict get $::board_tables $key] $value]
            dict set ::arguments $key $forms
            lappend named "\"$key\":\"$key\""
            lappend packed '$key' [dict get $forms [expr {$key eq "links" ? "json" : "packed"}]]
        } else {
            lappend named "\"$key\":[json_value $key $value]"
            lappend packed '$key' '[string trim [json_value $key $value] \"]'
        }
    }
    list '[json_board [array get ::rules]]' '{[join $named ,]}' hex_board([join $packed ,])
}

# The board with its sets and maps in hextables, and with a route index too if it has costs.
proc hextable_forms {} {
    set keys {}
    foreach {key table} {blocked blocked stops stops no_stop no_stop roads roads extra extra heights heights
                         costs indexed_costs costs costs} {
        if {![has_rule $key]} continue
        set columns [lindex [dict get $::board_tables $key] 1]
        db eval "DROP TABLE IF EXISTS hex_$table;
                 CREATE VIRTUAL TABLE hex_$table USING hextable([lrange $columns 2 end]);
                 INSERT INTO hex_${table}([join $columns ,]) SELECT * FROM $key"
        dict set keys '$key' 'hex_$table'
    }
    if {$keys eq {}} return
    set board "hex_board([lindex $::forms 1], [join $keys ,])"
    if {![has_rule costs]} {return [list $board]}
    db eval {INSERT INTO hex_indexed_costs(hex_indexed_costs) VALUES ('index')}
    list $board "hex_board($board, 'costs', 'hex_indexed_costs')"
}

# The board with its sets and maps picked out of tables that hold other cells too: a map as a column
# or a lookup, and a set as a union. Each row's code is its place among the distinct values.
proc chosen_form {} {
    set keys {}
    foreach key {costs extra heights blocked stops no_stop roads} {
        if {![has_rule $key]} continue
        set is_map [expr {$key in {costs extra heights}}]
        set rows [expr {$is_map ? $::rules($key) : [valued $::rules($key) {0 1}]}]
        set values [expr {$is_map ? [lsort -unique [list 1 {*}[lmap row $rows {lindex $row 2}]]] : {0 1}}]
        set coded [json_rows [lmap row $rows {list {*}$row [lsearch -exact $values [lindex $row 2]]}]]
        set others [json_rows $::cells]
        db eval "DROP TABLE IF EXISTS chosen_$key; [random_pick [list \
            "CREATE TABLE chosen_${key}(q INT, r INT, amount, code INT, PRIMARY KEY (q, r))" \
            "CREATE VIRTUAL TABLE chosen_$key USING hextable(amount, code INT)"]];
            INSERT INTO chosen_${key}(q, r, amount, code)
            SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3 FROM json_each(\$coded);
            INSERT OR IGNORE INTO chosen_${key}(q, r, code) SELECT value ->> 0, value ->> 1, 99 FROM json_each(\$others)"
        set table "\"table\": \"chosen_$key\""
        set codes "$table, \"column\": \"code\", \"values\""
        set lookup [join [lmap value $values {string cat \"[lsearch -exact $values $value]\": $value}] ,]
        set choices [list "{$table, \"column\": \"amount\"}" \
            [expr {$is_map ? "{$codes: {$lookup}}" : "\[{$codes: \[0\]}, {$codes: \[1\]}\]"}]]
        lappend keys '$key' '[random_pick $choices]'
    }
    if {$keys ne {}} {list "hex_board([lindex $::forms 1], [join $keys ,])"}
}

# The board with one more rule, which changes no move.
proc idle_rule_form {} {
    set cell [random_pick $::cells]
    set idle [list walls {} blocked {} exits [list [list {*}$cell 0 0]] links [list [list {*}$cell {*}$cell 1]]]
    if {[cheapest_move] > 0 || ![has_rule per_turn] && ![has_rule directions]} {lappend idle stops {}}
    if {![has_rule toward]} {lappend idle spent 0}
    if {![has_rule toward] && ![has_rule stops] && ![has_rule no_stop] && ![has_rule directions]} {
        lappend idle per_turn 9999
    }
    set keys [lmap key [dict keys $idle] {if {[has_rule $key]} continue; set key}]
    if {$keys eq {}} {return [lindex $::forms 2]}
    set key [random_pick $keys]
    return "hex_board([random_pick $::forms], '$key', '[json_value $key [dict get $idle $key]]')"
}

# The arguments that stand in place of a board, if it has no other key.
proc boardless_forms {} {
    foreach key [array names ::rules] {
        if {$key ni {blocked walls costs exits least_cost}} return
    }
    lmap form {json named packed} {
        join [lmap key {blocked walls costs exits} {
            expr {[has_rule $key] ? [dict get $::arguments $key $form] : "NULL"}
        }] ,
    }
}
