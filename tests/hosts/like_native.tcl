# Runs the same scripts on another platform's shell and on this one's, and compares what comes out.

source $root/tests/hosts/support.tcl
source $root/tests/faults/samples.tcl

# A platform is a command that starts a shell, given a database, and the loadables that it takes.
set native [list [list $shell -batch -list -init /dev/null] [glob $build/hexboard*.so]]

# Runs a script in a new folder that looks like the project's root, on the database answers.db there.
# Gives what it printed, with errors worded as run_shell words them.
proc run_on {platform folder script} {
    lassign $platform command loadables
    file mkdir $folder/build
    foreach name {sql examples tests} {file link -symbolic $folder/$name $::root/$name}
    foreach path $loadables {file copy $path $folder/build}
    write_file $folder/script.sql "PRAGMA synchronous = OFF;\n$script"
    set output [lindex [attempt $folder sh -c {exec "$@" answers.db < script.sql} sh {*}$command] 1]
    regsub -all -line {^(?:Runtime|Parse) error near line \d+[^:]*: (.*?)(?: \(\d+\))?$} \
        $output {error: \1} output
    regsub -all -line { +$} $output {}
}

# Runs the body with $here and $there set to the folders in which each platform ran the script.
proc with_both {name platform script body} {
    with_folder folder {
        uplevel 1 [list lassign [list $folder/here $folder/there] here there]
        set expected [run_on $::native $folder/here $script]
        check "$name runs here without an error" [matches {^(error: .*)} $expected] {}
        check_lines "$name prints the same" [run_on $platform $folder/there $script] $expected
        uplevel 1 $body
    }
}

# Each page prints its "-->" lines.
proc check_reference {name platform} {
    foreach path [lsort [glob $::root/docs/reference/*.md]] {
        set blocks [regexp -all -inline {\n```sql\n(.*?)\n```} [read_file $path]]
        set script [join [lmap {all block} $blocks {set block}] \n]
        set expected [lmap {all line} [regexp -all -inline -line {^--> ?(.*)$} $script] {string trimright $line}]
        with_folder folder {
            check_lines "$name: [file tail $path]" [run_on $platform $folder ".load build/hexboard\n$script\n"] \
                [string trimright [join $expected \n]]
        }
    }
}

# In list mode, which is the same in every version of the shell. The layers that some write are left
# out: their longitudes come from the C library's atan2, to the last digit.
proc check_examples {name platform examples} {
    foreach example $examples {
        set script [regsub -all -line {^\.mode .*$} [read_file $::root/examples/$example] {}]
        with_both "$name: $example" $platform $script {
            foreach file [glob -nocomplain -tails -directory $here/build *.svg] {
                check_lines "$name: $example writes the same $file" \
                    [read_file $there/build/$file] [read_file $here/build/$file]
            }
        }
    }
}

# Stores the answer of a call of every function, and then the tables of stored.sql.
proc answers_script {} {
    set lines {{.load build/hexboard} {.load build/hexboard_import} {.read tests/faults/samples.sql}}
    foreach path [lsort [glob $::root/tests/faults/samples/*.sql]] {
        lappend lines ".read tests/faults/samples/[file tail $path]"
    }
    db eval {SELECT rowid, name, head || given || tail AS sql FROM sample_calls} {
        lappend lines "CREATE TABLE \"$name $rowid\" AS $sql;"
    }
    join [lappend lines {.read tests/hosts/stored.sql} {}] \n
}

# Each value with its type. Tcl writes a REAL with all the digits that it has, but the last of a
# slope's come from the C library's atan2.
proc stored_values {connection table} {
    set columns [$connection eval {SELECT format('"%w"', name) FROM pragma_table_info($table)}]
    set terms [lmap column $columns {
        string cat "typeof($column), iif(typeof($column) = 'blob', hex($column), $column)"
    }]
    set values [$connection eval "SELECT [join $terms ,] FROM \"$table\""]
    if {![string match hex_slope* $table]} {return $values}
    lmap {type value} $values {list $type [expr {$type eq "real" ? [format %.12g $value] : $value}]}
}

proc check_answers {name platform} {
    with_both "$name: the sample calls" $platform [answers_script] {
        open_db ours $here/answers.db
        open_db theirs $there/answers.db
        set tables {SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name}
        check "$name makes every table" [theirs eval $tables] [ours eval $tables]
        check "there is an answer for every call" \
            [llength [lsearch -all [ours eval $tables] {* [0-9]*}]] [db eval {SELECT count(*) FROM sample_calls}]
        foreach table [ours eval $tables] {
            set expected [stored_values ours $table]
            check_lines "$name stores the same $table" [join [stored_values theirs $table] \n] [join $expected \n]
        }
        ours close
        theirs close
    }
}
