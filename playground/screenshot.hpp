// Saves what has been drawn as a PNG.
#pragma once

#include <SDL_opengl.h>
#include <zlib.h>

#include <fstream>
#include <string>

inline std::string big_endian(uLong number) {
    return {char(number >> 24), char(number >> 16), char(number >> 8), char(number)};
}

inline std::string png_chunk(const char *type, const std::string &data) {
    const std::string body = type + data;
    const uLong sum = crc32(0, reinterpret_cast<const Bytef *>(body.data()), uInt(body.size()));
    return big_endian(data.size()) + body + big_endian(sum);
}

inline bool save_screenshot(const std::string &path, int width, int height) {
    // Each row starts with its filter, which is none.
    const size_t row = 1 + 3 * size_t(width);
    std::basic_string<char> rows(row * size_t(height), '\0');
    for (int y = 0; y < height; ++y) {
        glReadPixels(0, height - 1 - y, width, 1, GL_RGB, GL_UNSIGNED_BYTE, &rows[size_t(y) * row + 1]);
    }
    uLongf size = compressBound(rows.size());
    std::string packed(size, '\0');
    const auto bytes = [](std::string &text) { return reinterpret_cast<Bytef *>(text.data()); };
    if (compress(bytes(packed), &size, bytes(rows), rows.size()) != Z_OK) return false;
    packed.resize(size);
    const std::string header = big_endian(uLong(width)) + big_endian(uLong(height)) + std::string("\x08\x02\0\0\0", 5);
    std::ofstream file(path, std::ios::binary);
    file << "\x89PNG\r\n\x1a\n" << png_chunk("IHDR", header) << png_chunk("IDAT", packed) << png_chunk("IEND", "");
    return bool(file.flush());
}
