#include "median.h"

#include <cstdio>
#include <string>

#define EXPECT(actual, expected) expect(actual, expected, #actual, __LINE__)

namespace {

int failures = 0;

void expect(double actual, double expected, const char* expression, int line) {
    if (actual != expected) {
        std::printf("%s:%d: check failed: %s is %g, not %g\n", __FILE__, line, expression, actual, expected);
        ++failures;
    }
}

} // namespace

int main(int argc, char** argv) {
    const std::string test = argc == 2 ? argv[1] : "";
    if (test == "odd_count") {
        EXPECT(median({7}), 7);
        EXPECT(median({9, 1, 4}), 4);
    } else if (test == "even_count") {
        EXPECT(median({2, 4}), 3);
        EXPECT(median({4, 1, 3, 2}), 2.5);
    } else {
        std::puts("usage: median_test odd_count|even_count");
        return 2;
    }
    return failures == 0 ? 0 : 1;
}
