#undef NDEBUG // The tests must also check in a release build.

#include "ring_buffer.h"

#include <cassert>
#include <map>
#include <string>

namespace {

std::vector<int> drain(RingBuffer& buffer) {
    std::vector<int> values;
    while (const auto value = buffer.pop()) {
        values.push_back(*value);
    }
    return values;
}

void keeps_order() {
    RingBuffer buffer(3);
    buffer.push(1);
    buffer.push(2);
    const auto values = drain(buffer);
    assert(values == std::vector<int>({1, 2}));
}

void refuses_when_full() {
    RingBuffer buffer(1);
    buffer.push(1);
    const bool accepted = buffer.push(2);
    assert(!accepted);
}

void wraps_around() {
    RingBuffer buffer(2);
    buffer.push(1);
    buffer.push(2);
    buffer.pop();
    buffer.push(3);
    const auto values = drain(buffer);
    assert(values == std::vector<int>({2, 3}));
}

} // namespace

int main(int argc, char** argv) {
    const std::map<std::string, void (*)()> tests{
        {"keeps_order", keeps_order},
        {"refuses_when_full", refuses_when_full},
        {"wraps_around", wraps_around},
    };
    assert(argc == 2);
    tests.at(argv[1])();
}
