package dev.tenon.core.stream;

import dev.tenon.core.key.Side;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Keeps one side's rows, and matches each event of the other against them at once. */
final class ContextJoin implements EventStore {
    private final Side contextSide;
    private final Layouts layouts;
    private final Results results;
    private final boolean atMostOne;
    private final Set<Event> rows = new LinkedHashSet<>();
    private final Map<EventKey, Set<Event>> byKey = new HashMap<>();
    private final Map<String, Event> byContextKey = new HashMap<>();
    private long retainedBytes;

    ContextJoin(Side contextSide, boolean atMostOne, Layouts layouts, Results results) {
        this.contextSide = contextSide;
        this.atMostOne = atMostOne;
        this.layouts = layouts;
        this.results = results;
    }

    @Override
    public void add(Event event) {
        if (event.side == contextSide) {
            restore(event);
            return;
        }
        for (Event row :
                event.keyLength == Event.NO_KEY ? Set.<Event>of() : byKey.getOrDefault(new EventKey(event), Set.of())) {
            if (layouts.testsHold(event, row)) {
                results.pair(event, row);
                if (atMostOne) {
                    break;
                }
            }
        }
        results.release(event);
    }

    @Override
    public void restore(Event row) {
        if (row.contextKey != null) {
            remove(row.contextKey);
            byContextKey.put(row.contextKey, row);
        }
        if (row.keyLength != Event.NO_KEY) {
            byKey.computeIfAbsent(new EventKey(row), key -> new LinkedHashSet<>(2))
                    .add(row);
        }
        rows.add(row);
        retainedBytes += 2 * row.retainedBytes();
    }

    void remove(String contextKey) {
        Event row = byContextKey.remove(contextKey);
        if (row == null) {
            return;
        } else if (row.keyLength != Event.NO_KEY) {
            byKey.computeIfPresent(
                    new EventKey(row), (key, group) -> group.remove(row) && group.isEmpty() ? null : group);
        }
        rows.remove(row);
        retainedBytes -= 2 * row.retainedBytes();
        results.release(row);
    }

    @Override
    public void finish() {
        rows.forEach(results::release);
        rows.clear();
        byKey.clear();
        byContextKey.clear();
        retainedBytes = 0;
    }

    @Override
    public Collection<Event> kept() {
        return rows;
    }

    @Override
    public long retainedBytes() {
        return retainedBytes;
    }
}
