# The checksum of docs/formats.md, sharing no code with the extension.

proc mix {x} {
    set x [expr {($x ^ $x >> 30) * 0xbf58476d1ce4e5b9 % 2**64}]
    set x [expr {($x ^ $x >> 27) * 0x94d049bb133111eb % 2**64}]
    expr {$x ^ $x >> 31}
}

proc checksum {seed bytes} {
    set size [string length $bytes]
    set state [mix [expr {($seed + $size) % 2**64}]]
    binary scan $bytes[string repeat \0 [expr {8 - $size % 8}]] wu* words
    foreach word $words {
        set state [expr {($state ^ $word) * 0x9e3779b97f4a7c15 % 2**64}]
        set state [expr {($state << 29 | $state >> 35) % 2**64}]
    }
    binary format i [expr {[mix $state] % 2**32}]
}
