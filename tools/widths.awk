# Writes ext/draw/widths.h from the Unicode Character Database. Run it with `make widths`.
#
# Each input line gives a code point or a range, and a value: "0300..036F ; Mn # a comment".

function from_hex(digits,    i, number) {
    for (i = 1; i <= length(digits); i++)
        number = number * 16 + index("0123456789ABCDEF", substr(digits, i, 1)) - 1
    return number
}

# Adds the current line's code points to a set.
function add_to(set,    ends, code, last) {
    last = split($1, ends, /\.\./)
    last = from_hex(ends[last])
    for (code = from_hex(ends[1]); code <= last; code++) set[code] = 1
}

# A range runs on across the code points that are unassigned.
function print_ranges(name, set,    code, first, last, comma) {
    printf "static const HbCharacterRange %s[] = {", name
    first = -1
    for (code = 0; code <= LAST_CODE + 1; code++) {
        if (code in set) {
            if (first < 0) first = code
            last = code
        } else if (first >= 0 && (code in assigned || code > LAST_CODE)) {
            printf "%s{0x%X, 0x%X}", comma, first, last
            comma = ", "
            first = -1
        }
    }
    print "};\n"
}

BEGIN { FS = "[ \t]*[;#][ \t]*"; LAST_CODE = from_hex("10FFFF") }

NR == 1 && match($0, /[0-9]+\.[0-9]+/) { version = substr($0, RSTART, RLENGTH) }
!/^[0-9A-F]/ { next }

FILENAME ~ /DerivedGeneralCategory/ && $2 != "Cn" { add_to(assigned) }
FILENAME ~ /DerivedGeneralCategory/ && $2 ~ /^(Mn|Me|Cf)$/ { add_to(zero) }
FILENAME ~ /HangulSyllableType/ && $2 ~ /^[VT]$/ { add_to(zero) }
FILENAME ~ /PropList/ && $2 == "Prepended_Concatenation_Mark" { add_to(shown) }
FILENAME ~ /EastAsianWidth/ && $2 ~ /^[WF]$/ { add_to(wide) }

END {
    shown[from_hex("AD")] = 1 # terminals draw a soft hyphen
    for (code in shown) delete zero[code]
    for (code = from_hex("1FA70"); code <= from_hex("1FAFF"); code++) wide[code] = 1

    print "/* Which characters take no column of a terminal, and which take two, in Unicode " version "."
    print " * Written by tools/widths.awk: `make widths` writes it again. */"
    print "#ifndef HB_DRAW_WIDTHS_H\n#define HB_DRAW_WIDTHS_H\n\n#include <stdint.h>\n"
    print "/* A range runs on across unassigned code points. */"
    print "typedef struct HbCharacterRange {\n    uint32_t first, last;\n} HbCharacterRange;\n"
    print "/* The categories Mn, Me and Cf, but for those that are drawn; and Hangul vowels and finals. */"
    print_ranges("hb_zero_width_ranges", zero)
    print "/* East Asian Wide and Fullwidth, with all of the block that new emoji go into. */"
    print_ranges("hb_double_width_ranges", wide)
    print "#endif"
}
