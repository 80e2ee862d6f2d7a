# Getis-Ord Gi* and Moran's I from their definitions, with a full matrix of weights. Rows are
# {q r value}, and cells within `radius` steps have the weight 1.

proc weight_matrix {rows radius own_weight} {
    lmap a $rows {
        lmap b $rows {
            set steps [distance {*}[lrange $a 0 1] {*}[lrange $b 0 1]]
            expr {$steps == 0 ? $own_weight : $steps <= $radius}
        }
    }
}

proc total {numbers} {
    tcl::mathop::+ 0.0 {*}$numbers
}

proc dot {as bs} {
    total [lmap a $as b $bs {expr {$a * $b}}]
}

# Each row's z.
proc plain_getis_ord {rows radius} {
    set values [lmap row $rows {lindex $row 2}]
    set n [llength $values]
    set mean [expr {[total $values] / $n}]
    set deviation [expr {sqrt([dot $values $values] / $n - $mean ** 2)}]
    lmap weights [weight_matrix $rows $radius 1] {
        expr {([dot $weights $values] - $mean * [total $weights]) /
              ($deviation * sqrt(($n * [dot $weights $weights] - [total $weights] ** 2) / ($n - 1)))}
    }
}

# I, and its z for normal values.
proc plain_morans_i {rows radius} {
    set n [llength $rows]
    set mean [expr {[total [lmap row $rows {lindex $row 2}]] / $n}]
    set offsets [lmap row $rows {expr {[lindex $row 2] - $mean}}]
    lassign {0 0 0 0} products s0 s1 s2
    foreach weights [weight_matrix $rows $radius 0] offset $offsets {
        set products [expr {$products + $offset * [dot $weights $offsets]}]
        set s0 [expr {$s0 + [total $weights]}]
        set s1 [expr {$s1 + 4 * [dot $weights $weights] / 2}]
        set s2 [expr {$s2 + (2 * [total $weights]) ** 2}]
    }
    set i [expr {$n / $s0 * $products / [dot $offsets $offsets]}]
    set expected [expr {-1.0 / ($n - 1)}]
    set variance [expr {($n ** 2 * $s1 - $n * $s2 + 3 * $s0 ** 2) / (($n ** 2 - 1) * $s0 ** 2) - $expected ** 2}]
    list $i [expr {($i - $expected) / sqrt($variance)}]
}

proc expect_all_near {got expected what} {
    foreach a $got b $expected {expect [expr {abs($a - $b) < 1e-9 ? $b : $a}] $b $what}
}
