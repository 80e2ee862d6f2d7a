# Holds each search's rows to the reference's, on every form of the current board.
# ROUNDS=20 in the environment makes each property 20 times as long, and SEED=n starts it elsewhere.

source $root/tests/search/rules_reference.tcl

db eval {SELECT hex_limit(200000)}
set rounded_costs {{0.1 0.2 0.3} {0.1 0.7 1.1}}
if {[info exists env(SEED)]} {expr {srand($env(SEED))}}

proc rounds {count} {
    expr {$count * ([info exists ::env(ROUNDS)] ? $::env(ROUNDS) : 1)}
}

proc add_every_form {} {
    lappend ::forms {*}[hextable_forms] {*}[chosen_form] [idle_rule_form]
}

proc with_costs_as {pattern rows column} {
    lmap row $rows {lreplace $row $column $column [format $pattern [expr {[lindex $row $column] + 0.0}]]}
}

# `call` has BOARD in place of its last argument, and gives `width` columns with the cost in `column`.
# The forms of a route must agree to the last bit, since its totals are added up along it.
proc expect_rows {call expected width column {type {}}} {
    set expected [with_costs_as %.7f $expected $column]
    set forms $::forms
    if {[regexp {^hex_(reach|path|nearest)\(} $call]} {lappend forms {*}[boardless_forms]}
    set what "[string map [list BOARD [lindex $::forms 0]] $call]"
    foreach form $forms {
        try {
            set values [db eval "SELECT *, typeof(cost) FROM [string map [list BOARD $form] $call]"]
        } on error {message} {
            expect $message "no error" "$what as $form"
        }
        set rows {}
        for {set i 0} {$i < [llength $values]} {incr i [expr {$width + 1}]} {
            lappend rows [lrange $values $i [expr {$i + $width - 1}]]
        }
        expect [with_costs_as %.7f $rows $column] $expected "$what as $form"
        if {$form eq [lindex $forms 0]} {
            set exact [with_costs_as %.17g $rows $column]
            if {$rows ne {}} {expect [lindex $values end] [expr {$type eq {} ? [cost_type] : $type}] "type in $what"}
        } elseif {[string match hex_path* $call]} {
            expect [with_costs_as %.17g $rows $column] $exact "the last bits of $what as $form"
        }
    }
}

proc random_cells {most} {
    lmap try [lrepeat [random_int 1 $most] {}] {random_pick $::cells}
}

proc random_budget {} {
    random_pick [expr {[is_endless] ? {0 1 2.5 4} : {0 1 2.5 6 Inf Inf}}]
}

proc as_sql {budget} {
    string map {Inf 9e999} $budget
}

# A world that wraps one way has no end, so a goal that is cut off may be a `limit` error.
proc may_never_end {} {
    expr {[is_endless] && [has_rule wrap_cols] != [has_rule wrap_rows]}
}

proc expect_reach {} {
    set start [random_pick $::cells]
    set budget [random_budget]
    expect_rows "hex_reach([join $start ,], [as_sql $budget], BOARD)" [reach_rows $start $budget] 4 2
}

proc expect_nearest {} {
    set is_map [chance 0.4]
    set has_turns [string match *per_turn* $::forms]
    set totals [expr {!$is_map ? 0 : $has_turns ? {0 0 1 2.5} : {-2 0 0 1 2.5 7}}]
    set sources [valued [lsort -unique [random_cells 5]] $totals]
    set budget [expr {[is_endless] ? [random_pick {0 1 2.5}] : [random_budget]}]
    set list [json_rows [lmap source $sources {lrange $source 0 [expr {1 + $is_map}]}]]
    expect_rows "hex_nearest('$list', [as_sql $budget], BOARD)" [nearest_rows $sources $budget] 7 2 \
        [expr {$is_map ? "real" : ""}]
}

proc expect_matrix {} {
    lassign [list [random_cells 2] [random_cells 4] [random_pick {3 Inf}]] sources targets budget
    if {$budget == Inf && [may_never_end]} return
    expect_rows "hex_matrix('[json_rows $sources]', '[json_rows $targets]', [as_sql $budget], BOARD)" \
        [matrix_rows $sources $targets $budget] 5 4
}

proc expect_routes {} {
    foreach function {hex_path hex_path hex_path_to} {
        set start [random_pick $::cells]
        set goals [random_cells [expr {$function eq "hex_path" ? 1 : [random_pick {3 14}]}]]
        set rows [path_rows $start $goals]
        if {$rows eq {} && [may_never_end]} continue
        set ends [expr {$function eq "hex_path" ? [join [lindex $goals 0] ,] : "'[json_rows $goals]'"}]
        expect_rows "${function}([join $start ,], $ends, BOARD)" $rows 5 3
    }
}

proc expect_facing {} {
    lassign [list [random_pick $::cells] [random_int 0 5]] start facing
    set budget [expr {min([random_budget], 5)}]
    expect_rows "hex_reach_facing([join $start ,], $facing, $budget, BOARD)" \
        [reach_rows $start $budget $facing] 4 3 real
    foreach last [list NULL [random_int 0 5]] {
        set goal [random_pick $::cells]
        set rows [facing_path_rows $start $facing $goal $last]
        if {$rows eq {} && [may_never_end]} continue
        expect_rows "hex_path_facing([join $start ,], $facing, [join $goal ,], $last, BOARD)" $rows 5 4 real
    }
}
