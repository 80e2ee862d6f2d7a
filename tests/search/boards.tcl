# Random boards, in each of the three forms that an argument can take.

set rim 30000000

proc in_range {q r} {
    expr {abs($q) <= $::rim && abs($r) <= $::rim}
}

# A centre that puts a small board across a multiple of 8 or 64, in negative coordinates, or on
# the rim.
proc random_centre {} {
    lmap axis {q r} {
        random_pick [list 0 0 7 -9 63 64 -64 -65 4095 -1000001 $::rim [expr {1 - $::rim}]]
    }
}

proc board_cells {q r radius} {
    lmap cell [disk_cells $q $r $radius] {if {[in_range {*}$cell]} {set cell} else continue}
}

# {q r dir} rows, with any dir, whose two cells are in range.
proc random_sides {cells probability} {
    set sides {}
    foreach cell $cells {
        foreach dir [some_of {0 1 2 3 4 5} $probability] {
            if {[in_range {*}[neighbour {*}$cell $dir]]} {lappend sides [list {*}$cell $dir]}
        }
    }
    return $sides
}

# Stores the rows as a table, which may have an index, and gives SQL for the argument as
# {json ... packed ... named ...}. The rows NULL stand for an argument left out.
proc argument_forms {table aggregate columns rows} {
    if {$rows eq "NULL"} {return {json NULL packed NULL named NULL}}
    set json [json_rows $rows]
    set values [lmap column $columns {
        string cat "json_extract(value, '\$\[[lsearch $columns $column]\]')"
    }]
    db eval "DROP TABLE IF EXISTS $table; CREATE TABLE ${table}([join $columns ,])"
    db eval "INSERT INTO $table SELECT [join $values ,] FROM json_each(\$json)"
    if {[chance 0.7]} {db eval "CREATE INDEX ${table}_by_cell ON ${table}(q, r)"}
    dict create json '$json' named '$table' \
        packed "(SELECT ${aggregate}([join $columns ,]) FROM $table)"
}

# Several arguments' forms as one: for each form, the arguments joined by commas.
proc join_forms {args} {
    foreach form {json packed named} {
        dict set joined $form [join [lmap forms $args {dict get $forms $form}] ,]
    }
    return $joined
}
