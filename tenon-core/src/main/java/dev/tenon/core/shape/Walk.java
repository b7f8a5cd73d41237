package dev.tenon.core.shape;

import dev.tenon.core.geometry.Arc;
import org.jspecify.annotations.Nullable;

/** A path's vertices from any start, in either direction, and round the end if need be. */
record Walk(double[] vertices, int start, int step, int length) {

    /** Where a vertex's ordinates are. */
    int at(int vertex) {
        int at = (start + step * vertex) * Shape.STRIDE;
        return at < 0 ? at + vertices.length : at >= vertices.length ? at - vertices.length : at;
    }

    double get(int vertex, int ordinate) {
        return vertices[at(vertex) + ordinate];
    }

    /** Whether the vertex is the middle point of an arc. */
    boolean isBend(int vertex) {
        return get(vertex, Shape.BEND) > 0;
    }

    /** The arc through that vertex and the next two, or null if they lie on a line. */
    @Nullable
    Arc arcFrom(int vertex) {
        return Arc.through(
                get(vertex, Shape.X),
                get(vertex, Shape.Y),
                get(vertex + 1, Shape.X),
                get(vertex + 1, Shape.Y),
                get(vertex + 2, Shape.X),
                get(vertex + 2, Shape.Y));
    }

    /** How far one ordinate of a vertex is from that of another. One that both lack is no distance. */
    double offset(int vertex, int ordinate, Walk other, int otherVertex) {
        double own = get(vertex, ordinate);
        double theirs = other.get(otherVertex, ordinate);
        return Double.compare(own, theirs) == 0 ? 0 : own - theirs;
    }

    double distance(int vertex, Walk other, int otherVertex) {
        double x = offset(vertex, Shape.X, other, otherVertex);
        double y = offset(vertex, Shape.Y, other, otherVertex);
        double z = offset(vertex, Shape.Z, other, otherVertex);
        return Math.sqrt(x * x + y * y + z * z);
    }

    /** How far a vertex is from the line through two others, or from only the part between them. */
    double distanceFromLine(int vertex, int from, int to, boolean between) {
        double along = 0;
        double squaredLength = 0;
        for (int ordinate = Shape.X; ordinate <= Shape.Z; ordinate++) {
            double line = offset(to, ordinate, this, from);
            along += line * offset(vertex, ordinate, this, from);
            squaredLength += line * line;
        }
        double share = squaredLength == 0 ? 0 : along / squaredLength;
        share = between ? Math.max(0, Math.min(1, share)) : share;
        double squared = 0;
        for (int ordinate = Shape.X; ordinate <= Shape.Z; ordinate++) {
            double away = offset(vertex, ordinate, this, from) - share * offset(to, ordinate, this, from);
            squared += away * away;
        }
        return Math.sqrt(squared);
    }

    /** A tolerance, and the little that rounding can add to a distance near this vertex: 1.1 is 0.1 from 1.0. */
    double allowance(int vertex, double tolerance) {
        double z = get(vertex, Shape.Z);
        double size = Math.abs(get(vertex, Shape.X))
                + Math.abs(get(vertex, Shape.Y))
                + (Double.isNaN(z) ? 0 : Math.abs(z))
                + tolerance;
        return tolerance == 0 || !Double.isFinite(size) ? tolerance : tolerance + 2 * Math.ulp(size);
    }
}
