# A user's project without CMake as its build system. FOREGONE_FLAGS holds -std=c++20 and the include paths.
app: main.cpp model.cpp setosa.cpp model.hpp embedded/iris_csv.hpp embedded/drawn_fgw.hpp
	$(CXX) $(FOREGONE_FLAGS) -Iembedded $(CXXFLAGS) main.cpp model.cpp setosa.cpp $(LDFLAGS) -o $@

# The scripts run every time, and touch a header only if the content has changed.
embedded/iris_csv.hpp: data/iris.csv FORCE
	cmake -P $(FOREGONE_EMBED) $< embedded
embedded/drawn_fgw.hpp: FORCE
	cmake -P $(FOREGONE_GENERATE) recipe.cpp OUTPUTS embedded/drawn.fgw
FORCE:
