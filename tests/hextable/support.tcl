# What the tests of hextable share.

source $root/tests/packed/checksum.tcl

set head_id [expr {-2**63}]
set end_id [expr {2**63 - 1}]

proc chunk_id {layer q r} {
    expr {$layer * 2**42 + ($q + 2**25) / 32 * 2**21 + ($r + 2**25) / 32}
}

proc tally_id {cost} {
    binary scan [binary format q [expr {max($cost, 0.0)}]] w bits
    expr {-2**63 + 1 + $bits}
}

# A row of NAME_chunks, with a right checksum whatever its content.
proc sealed_record {id next content {version 1}} {
    set bytes [binary format a5cw HEXBT $version $next]$content
    return $bytes[checksum [mix [expr {$id % 2**64}]] $bytes]
}

# A new database file, with nothing left of an earlier one.
proc fresh_file {name} {
    set path $::build/scratch/hextable_[pid]_$name.db
    file mkdir [file dirname $path]
    file delete $path $path-journal $path-wal $path-shm
    return $path
}

proc remove_files {} {
    file delete {*}[glob -nocomplain $::build/scratch/hextable_[pid]_*]
}

# The rows, or "error: " and the message.
proc outcome {sql {connection db}} {
    if {[catch {uplevel 1 [list $connection eval $sql]} got]} {return "error: $got"}
    list {*}$got
}
