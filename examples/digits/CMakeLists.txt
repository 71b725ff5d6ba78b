foregone_example(digits)
target_sources(digits PRIVATE check.cpp)
foregone_generate(digits recipe.cpp OUTPUTS digits.fgw held_out.hpp digits.html DEPENDS ../data/digits.csv)
