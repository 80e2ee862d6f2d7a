# What every .test file can call. Each file starts with a fresh connection `db`, in which NULL
# reads as the word NULL, and with the random numbers seeded from the file's name.

package require sqlite3

set root [file dirname [file dirname [file normalize [info script]]]]
set build [file normalize [expr {
    [info exists env(HEXBOARD_BUILD)] ? $env(HEXBOARD_BUILD) : "$root/build"}]]
set shell [expr {[info exists env(SQLITE3)] ? $env(SQLITE3) : "sqlite3"}]
set directions {{1 0} {1 -1} {0 -1} {-1 0} {-1 1} {0 1}}

proc load_extension {connection name} {
    set path $::build/$name
    $connection enable_load_extension 1
    $connection eval {SELECT load_extension($path)}
}

proc open_db {connection {path :memory:}} {
    sqlite3 $connection $path
    $connection nullvalue NULL
    load_extension $connection hexboard
}

proc read_file {path} {
    set channel [open $path r]
    fconfigure $channel -encoding utf-8
    try {read $channel} finally {close $channel}
}

proc read_bytes {path} {
    set channel [open $path rb]
    try {read $channel} finally {close $channel}
}

proc write_file {path text} {
    set channel [open $path w]
    fconfigure $channel -encoding utf-8 -translation lf
    try {puts -nonewline $channel $text} finally {close $channel}
}

# Checks ------------------------------------------------------------------------------------------

proc record {name passed expected got} {
    if {$passed} {return [count_result passed]}
    count_result failed
    puts "FAIL $::test_file: $name"
    puts "  expected: [string range $expected 0 1999]"
    puts "       got: [string range $got 0 1999]"
}

# The two strings are equal.
proc check {name got expected} {
    record $name [expr {$got eq $expected}] $expected $got
}

# The query gives these values, row after row. It sees the caller's variables.
proc sql_test {name sql expected} {
    if {[catch {uplevel 1 [list db eval $sql]} got]} {
        return [record $name 0 $expected "error: $got"]
    }
    check $name [list {*}$got] [list {*}$expected]
}

# The query fails with a message that matches this glob pattern, and the connection still works.
proc error_test {name sql pattern} {
    set failed [catch {uplevel 1 [list db eval $sql]} got]
    set passed [expr {$failed && [string match $pattern $got] && [db eval {SELECT 1}] == 1}]
    record $name $passed "error: $pattern" [expr {$failed ? "error: $got" : $got}]
}

# Runs the body `rounds` times, as one test. It calls `expect`, and the first mismatch fails it.
proc property {name rounds body} {
    set ::expectations 0
    for {set round 0} {$round < $rounds} {incr round} {
        try {
            uplevel 1 $body
        } trap MISMATCH {details} {
            lassign $details what got expected
            return [record "$name, round $round: $what" 0 $expected $got]
        } on error {message} {
            return [record "$name, round $round" 0 "no error" $message]
        } on continue {} {}
    }
    record $name [expr {$::expectations > 0}] "a call of expect" none
}

proc expect {got expected {what {}}} {
    incr ::expectations
    if {$got ne $expected} {throw MISMATCH [list $what $got $expected]}
}

# Random numbers ----------------------------------------------------------------------------------

proc random_int {low high} {
    expr {$low + int(rand() * ($high - $low + 1))}
}

proc random_pick {choices} {
    lindex $choices [random_int 0 [expr {[llength $choices] - 1}]]
}

proc chance {probability} {
    expr {rand() < $probability}
}

proc shuffled {items} {
    lmap pair [lsort -real -index 0 [lmap item $items {list [expr {rand()}] $item}]] {lindex $pair 1}
}

proc some_of {items probability} {
    lmap item $items {if {[chance $probability]} {set item} else continue}
}

# Plain geometry, for references ------------------------------------------------------------------

proc distance {q1 r1 q2 r2} {
    expr {max(abs($q1 - $q2), abs($r1 - $r2), abs($q1 + $r1 - $q2 - $r2))}
}

proc neighbour {q r dir} {
    lassign [lindex $::directions $dir] dq dr
    list [expr {$q + $dq}] [expr {$r + $dr}]
}

proc centre {q r {size 1} {orientation pointy}} {
    if {$orientation eq "flat"} {
        return [list [expr {$size * 1.5 * $q}] [expr {$size * sqrt(3) * ($r + $q / 2.0)}]]
    }
    list [expr {$size * sqrt(3) * ($q + $r / 2.0)}] [expr {$size * 1.5 * $r}]
}

# The edge's name with dir 0 to 2.
proc edge_name {q r dir} {
    expr {$dir < 3 ? [list $q $r $dir] : [list {*}[neighbour $q $r $dir] [expr {$dir - 3}]]}
}

# Sorted {q r} pairs.
proc disk_cells {q r radius} {
    set cells {}
    for {set a [expr {$q - $radius}]} {$a <= $q + $radius} {incr a} {
        for {set b [expr {$r - $radius}]} {$b <= $r + $radius} {incr b} {
            if {[distance $a $b $q $r] <= $radius} {lappend cells [list $a $b]}
        }
    }
    return $cells
}

# Rows that start with q and r, by q and then r. Rows of one cell keep their order.
proc sort_cells {rows} {
    lsort -integer -index 0 [lsort -integer -index 1 $rows]
}

# Rows of numbers as a JSON argument.
proc json_rows {rows} {
    return "\[[join [lmap row $rows {string cat \[ [join $row ,] \]}] ,]\]"
}

# The real shell ----------------------------------------------------------------------------------

# An empty folder that looks like the project's root, with the build under test in build/.
proc scratch_root {} {
    set folder $::build/scratch/[pid]
    file delete -force $folder
    file mkdir $folder/build
    foreach name {sql examples tests} {file link -symbolic $folder/$name $::root/$name}
    foreach path [glob $::build/hexboard*.*] {
        file link -symbolic $folder/build/[file tail $path] $path
    }
    return $folder
}

# What the shell prints for a script, run in a fresh scratch_root whose path is left in ::scratch.
# Each version words its errors differently, so they come back as "error: MESSAGE".
proc run_shell {script args} {
    set ::scratch [scratch_root]
    write_file $::scratch/script.sql $script
    cd $::scratch
    set failed [catch {
        exec $::shell -batch -init /dev/null {*}$args < script.sql >& output.txt
    } why options]
    cd $::root
    set output [read_file $::scratch/output.txt]
    if {$failed && [lindex [dict get $options -errorcode] 0] ne "CHILDSTATUS"} {append output $why}
    regsub -all -line {^(?:Runtime error|Parse error|Error) near line \d+[^:]*: (.*)$} \
        $output {error: \1} output
    regsub -all -line {^(error: .*) \(\d+\)$} $output {\1} output
    regsub -all -line { +$} $output {} output
    string trimright $output \n
}

# Two texts are equal; a failure shows the first line where they part.
proc check_lines {name got expected} {
    set line 0
    foreach got_line [split $got \n] expected_line [split $expected \n] {
        incr line
        if {$got_line ne $expected_line} {
            return [record "$name, line $line of the output" 0 $expected_line $got_line]
        }
    }
    check $name $got $expected
}
