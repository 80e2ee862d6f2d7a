# Runs the given .test files, or all of them, each in an interpreter of its own.

set here [file dirname [file normalize [info script]]]
set results {passed 0 failed 0}

proc count_result {outcome} {
    dict incr ::results $outcome
    return
}

# The tests in hosts/ and peers/ need other programs, and have make targets of their own.
set suite [lsearch -all -inline -not -regexp [lsort [glob $here/*/*.test]] {/(hosts|peers)/[^/]*$}]

foreach path [expr {$argc ? $argv : $suite}] {
    set name [file tail $path]
    set child [interp create]
    $child alias count_result count_result
    $child eval [list set test_file $name]
    $child eval [list source $here/harness.tcl]
    $child eval [list expr "srand([zlib crc32 $name] % 2147483647)"]
    try {
        $child eval {open_db db}
        $child eval [list source -encoding utf-8 [file normalize $path]]
    } on error {message options} {
        count_result failed
        puts "FAIL $name stopped early: [dict get $options -errorinfo]"
    }
    $child eval {file delete -force $build/scratch/[pid]}
    interp delete $child
}

dict with results {
    puts "$passed passed, $failed failed"
    exit [expr {$failed > 0 || $passed == 0}]
}
