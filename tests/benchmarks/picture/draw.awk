# Draws lines of "what <tab> peer <tab> ratios" as dots on a logarithmic axis.
BEGIN { FS = "\t"; left = 250; octave = 88; top = 56; pitch = 40 }

function place(ratio) { return sprintf("%.1f", left + octave * (1 + log(ratio) / log(2))) }
function text(x, y, style, words) { printf "<text x='%s' y='%s' %s>%s</text>\n", x, y, style, words }

{ what[NR] = $1; peer[NR] = $2; ratios[NR] = $3 }

END {
    bottom = top + NR * pitch
    printf "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 780 %d' width='780' height='%d' ", bottom + 30, bottom + 30
    print "font-family='sans-serif' font-size='13'>\n<rect width='100%' height='100%' fill='white'/>"
    text(16, 28, "font-size='16' font-weight='bold'", "How many times faster than the peer, with a dot for each model")
    for (tick = 1; tick <= 16; tick *= 2) {
        printf "<path d='M%s %dV%d' stroke='%s'/>\n", place(tick), top - 6, bottom, tick == 1 ? "black" : "#e4e4e4"
        text(place(tick), bottom + 18, "text-anchor='middle'", tick == 1 ? "as fast" : tick "×")
    }
    for (row = 1; row <= NR; ++row) {
        y = top + (row - 0.5) * pitch
        count = split(ratios[row], each, " ")
        if (count == 0) { print "no ratio for " what[row] >"/dev/stderr"; exit 1 }
        least = most = each[1] + 0
        for (k = 2; k <= count; ++k) {
            if (each[k] + 0 < least) least = each[k] + 0
            if (each[k] + 0 > most) most = each[k] + 0
        }
        text(16, y - 2, "", what[row])
        text(16, y + 12, "font-size='11' fill='#666666'", "against " peer[row])
        printf "<path d='M%s %dH%s' stroke='#c4def0' stroke-width='10'/>\n", place(least), y, place(most)
        for (k = 1; k <= count; ++k) printf "<circle cx='%s' cy='%d' r='5' fill='#0072b2' opacity='0.8'/>\n", place(each[k]), y
        text(place(most) + 12, y + 4, "", sprintf("%.1f to %.1f", least, most))
    }
    print "</svg>"
}
