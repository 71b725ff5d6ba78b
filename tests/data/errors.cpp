#include <foregone/data.hpp>

namespace fg = foregone;

constexpr char pets_csv[] = "x,y,kind\n1,2,cat\n3,4,dog\n";
constexpr auto pets = fg::read_csv<pets_csv, "kind">();
static_assert(pets.size() == 2);

#ifdef NOT_A_NUMBER
// expect: write a plain number here
// expect: not_a_number.*line<3>.*column<2>
constexpr char text[] = "x,y,kind\n1,2,cat\n3,n/a,dog\n";
constexpr auto data = fg::read_csv<text, "kind">();
constexpr auto parts = fg::split<data>();
constexpr auto mirrored = fg::autoencoding<parts.train>();
#endif

#ifdef MISSPELT_COLUMN
// expect: check its spelling
// expect: missing_column.*line<1>.*name<.*("knd"|107, 110, 100)
constexpr auto data = fg::read_csv<pets_csv, "knd">();
#endif

#ifdef RAGGED_ROW
// expect: as many cells as the header
// expect: ragged_row.*line<3>.*column<3>
constexpr char text[] = "x,y,kind\n1,2,cat\n3,4";
constexpr auto data = fg::read_csv<text, "kind">();
#endif

#ifdef CUT_LINE
// expect: seems cut short
// expect: cut_line.*line<3>.*column<2>
constexpr char text[] = "x,y,\n1,1013,\n2,10";
constexpr auto data = fg::read_csv<text, "y">();
#endif

#ifdef NUMBERED_HEADER
// expect: fg::csv_header
// expect: ambiguous_header.*line<1>
constexpr char text[] = "0,1,label\n0.5,0.25,on\n0.7,0.35,off\n";
constexpr auto data = fg::read_csv<text, fg::nth{-1}>();
#endif

#ifdef SECOND_HEADER
// expect: put # before the title
// expect: second_header.*line<2>
constexpr char text[] = "x,y\nlow,high\n1,2\n";
constexpr auto data = fg::read_csv<text, fg::nth{-1}>();
#endif

#ifdef AMBIGUOUS_NUMBER
// expect: fg::decimal_mark
// expect: ambiguous_number.*line<2>.*column<1>
constexpr char text[] = "x;y\n1.234;5\n";
constexpr auto data = fg::read_csv<text, "y">();
#endif

#ifdef UTF16
// expect: in UTF-8
constexpr char text[] = "\xff\xfex\0,\0y\0";
constexpr auto data = fg::read_csv<text, "y">();
#endif

#ifdef EMPTY_FILE
// expect: no rows of data
constexpr char text[] = "";
constexpr auto data = fg::read_csv<text, "y">();
#endif

#ifdef UNKNOWN_CLASS
// expect: not in the given list
// expect: unknown_class.*line<2>.*column<3>
constexpr char text[] = "x,y,kind\n1,2,owl\n";
constexpr auto data = fg::read_csv<text, "kind", pets.classes>();
#endif

#ifdef FILE_TOO_LARGE
// expect: read this file at run time
constexpr char text[fg::most_csv_bytes + 2] = {};
constexpr auto data = fg::read_csv<text, "kind">();
#endif

#ifdef UNKNOWN_OPTION
// expect: fg::nth
constexpr auto data = fg::read_csv<pets_csv, "kind", fg::seed{2}>();
#endif

#ifdef SHARE_IN_PERCENT
// expect: between 0 and 1
// expect: rows_in_all<2>.*rows_held_out<0>
constexpr auto parts = fg::split<pets, fg::stratified{20}>();
constexpr auto again = fg::split<parts.train>();
#endif

#ifdef TOO_FEW_LABELS
// expect: as many rows of targets, or labels
// expect: expected_count<2>.*given_count<1>
constexpr auto data = fg::make_dataset(fg::matrix{{1.0}, {2.0}}, {0}, pets.classes);
#endif

#ifdef SHARE_WITHOUT_RULE
// expect: name the rule of the split
constexpr auto parts = fg::split<pets, 20>();
#endif

#ifdef NOT_A_DATA_SET
// expect: a data set belongs here
constexpr fg::matrix cells{{1.0, 2.0}, {3.0, 4.0}};
constexpr auto parts = fg::split<cells>();
#endif

#ifdef UNDECLARED_MARKER
// expect: stands far apart
// expect: undeclared_marker.*line<5>.*name<.*("x"|120).*value<-200
constexpr char text[] = "x,y\n1,1\n2,1\n3,2\n-200,2\n5,3\n6,3\n7,4\n8,4\n9,5\n";
constexpr auto data = fg::read_csv<text, "y">();
#endif

#ifdef IDENTIFIER_COLUMN
// expect: as an identifier does
// expect: identifier_column.*line<2>.*name<.*("id"|105, 100)
constexpr char text[] = "id,x,y\nM14,1,2\nL47,3,4\nL48,5,6\n";
constexpr auto data = fg::read_csv<text, "y">();
#endif

#ifdef SECOND_FILE
// expect: check its spelling
// expect: missing_column.*in_file<.*more_csv.*line<1>.*name<.*("y"|121)
constexpr char more_csv[] = "x,z,kind\n5,6,cat\n";
constexpr auto data = fg::read_csv<fg::files<pets_csv, more_csv>, "kind">();
#endif

#ifdef NO_GROUPS
// expect: fg::recordings
// expect: groups_in_all<1>
constexpr auto parts = fg::split<pets, fg::by_group{}>();
#endif

#ifdef SHORT_RECORDING
// expect: shorter than a window; give fg::pad_short
// expect: data_row<1>.*samples_in_recording<1>
constexpr auto clips = fg::windows<pets, 2>();
constexpr auto parts = fg::split<clips>();
#endif

#ifdef NO_SUCH_GROUP
// expect: a group of holding_out has no rows
constexpr auto parts = fg::split<pets, fg::holding_out{"ann"}>();
#endif

#ifdef NOT_A_WAV_FILE
// expect: this is no WAV file
constexpr auto sound = fg::read_wav<pets_csv>();
#endif

#ifdef WINDOWS_WITHOUT_A_LENGTH
// expect: after a length of at least 1
constexpr auto clips = fg::windows<pets, fg::hop{1}>();
#endif

#ifdef WINDOWS_OF_A_SPLIT
// expect: split only after cutting windows
constexpr char text[] = "x\n1\n2\n3\n4\n5\n6\n";
constexpr auto series = fg::read_csv<text>();
constexpr auto parts = fg::split<series, fg::every_nth{3}>();
constexpr auto clips = fg::windows<parts.train, 3>();
#endif

#ifdef WAV_FILES_WITHOUT_CLASSES
// expect: give fg::file_classes one name for each file
constexpr auto sounds = fg::read_wav<fg::files<pets_csv, pets_csv>>();
#endif
