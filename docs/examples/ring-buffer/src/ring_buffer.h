#pragma once

#include <cstddef>
#include <optional>
#include <vector>

// A queue of fixed capacity that allocates only once.
class RingBuffer {
public:
    explicit RingBuffer(std::size_t capacity);

    // Appends a value, unless the buffer is full.
    bool push(int value);

    // Removes the oldest value, if there is one.
    std::optional<int> pop();

private:
    std::vector<int> slots_;
    std::size_t oldest_ = 0;
    std::size_t size_ = 0;
};
