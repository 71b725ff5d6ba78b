# A user's project without CMake as its build system. FOREGONE_FLAGS holds -std=c++20 and the include paths.
app: main.cpp model.cpp setosa.cpp model.hpp embedded/iris_csv.hpp
	$(CXX) $(FOREGONE_FLAGS) -Iembedded $(CXXFLAGS) main.cpp model.cpp setosa.cpp $(LDFLAGS) -o $@

# The script runs every time, and touches the header only if the content has changed.
embedded/iris_csv.hpp: data/iris.csv FORCE
	cmake -P $(FOREGONE_EMBED) $< embedded
FORCE:
