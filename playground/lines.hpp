// Kerf's debug lines, gathered from a room's objects and drawn over it.
#pragma once

#include "graphics.hpp"

class Lines {
public:
    explicit Lines(KerfDebugKinds kinds) : kinds_(kinds) {}

    /// `place` is where the object's own space stands.
    template <class Object>
    void add(const Object &object, const btTransform &place = moved_to({0, 0, 0})) {
        for (const KerfDebugLine &line : checked(object.debug_lines(kinds_))) {
            for (const double *end : {line.start, line.end}) {
                ends_.push_back({to_floats(place * to_vector(end)), {line.color[0], line.color[1], line.color[2], line.color[3]}});
            }
        }
    }

    size_t size() const { return ends_.size() / 2; }

    /// Most lie inside what they describe, so the scene is dimmed and hides none.
    void draw() const {
        glPushAttrib(GL_ENABLE_BIT);
        glDisable(GL_DEPTH_TEST);
        glDisable(GL_LIGHTING);
        glEnable(GL_BLEND);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        dim_the_frame();
        glLineWidth(1);
        glBegin(GL_LINES);
        for (const End &end : ends_) {
            glColor4ubv(end.color.data());
            glVertex3fv(end.position.data());
        }
        glEnd();
        glPopAttrib();
    }

private:
    struct End {
        kerf::Float3 position;
        std::array<uint8_t, 4> color;
    };

    static void dim_the_frame() {
        for (const GLenum matrix : {GL_PROJECTION, GL_MODELVIEW}) {
            glMatrixMode(matrix);
            glPushMatrix();
            glLoadIdentity();
        }
        glColor4f(0, 0, 0, 0.7f);
        glRecti(-1, -1, 1, 1);
        for (const GLenum matrix : {GL_PROJECTION, GL_MODELVIEW}) {
            glMatrixMode(matrix);
            glPopMatrix();
        }
    }

    KerfDebugKinds kinds_;
    std::vector<End> ends_;
};
