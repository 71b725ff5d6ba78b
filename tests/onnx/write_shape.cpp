// write_shape FILE WIDTH...: a synthetic ReLU network as PyTorch would export it, with a matrix for each two
// widths. Number i of layer l, counting its weights unit by unit and then its bias, is sin(i + l) / 8.

#include "writer.hpp"

#include <cmath>
#include <cstddef>
#include <fstream>
#include <string>
#include <vector>

int main(int count, char** arguments) {
    using namespace writer;
    if (count < 4) return EXIT_FAILURE;
    string graph = input("relu_0", {1, std::stoi(arguments[2])});
    for (int layer = 0; layer + 3 < count; ++layer) {
        const int inputs = std::stoi(arguments[layer + 2]);
        const int units = std::stoi(arguments[layer + 3]);
        std::vector<float> weights;
        std::vector<float> bias;
        for (int i = 0; i < (inputs + 1) * units; ++i)
            (i < inputs * units ? weights : bias).push_back(static_cast<float>(std::sin(i + layer) / 8));

        const string n = std::to_string(layer);
        const bool last = layer + 4 == count;
        graph += floats(n + ".weight", {units, inputs}, weights);
        graph += floats(n + ".bias", {units}, bias);
        graph +=
            node("Gemm", {"relu_" + n, n + ".weight", n + ".bias"}, "linear_" + n, attribute("transB", 1));
        graph +=
            last ? output("linear_" + n) : node("Relu", {"linear_" + n}, "relu_" + std::to_string(layer + 1));
    }
    return std::ofstream{arguments[1], std::ios::binary} << model(graph) << std::flush ? EXIT_SUCCESS
                                                                                       : EXIT_FAILURE;
}
