// The compiler loads the model that recipe.cpp saved, with the names of its classes.
#include "net.hpp"

#include <digits_fgw.hpp>
#include <held_out.hpp>

#include <cstdio>
#include <string>

constexpr auto model = fg::load_trained<net, digits_fgw>();

int main() {
    const auto& picture = held_out.rows[0].inputs;
    for (std::size_t pixel = 0; pixel < picture.size(); ++pixel) {
        const char shade = " .:+#"[static_cast<std::size_t>(picture[pixel]) / 4];
        std::printf("%c%c%s", shade, shade, pixel % 8 == 7 ? "\n" : "");
    }
    std::printf("is read as %s\n\naccuracy %.1f%% on %zu held-out digits, from %zu bytes of weights\n",
                // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is a C string
                std::string(model.class_name(model(picture))).c_str(), 100 * fg::accuracy(model, held_out),
                held_out.size(), model.weight_bytes);
}
