package dev.tenon.engine.report;

import dev.tenon.core.text.Suggestions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the keys that are nearest to another. Only those that sort beside it, from its start or its end, are measured. */
final class Neighbours {
    private static final int REACH = 4;

    private final NavigableMap<String, String> byStart = new TreeMap<>();
    private final NavigableMap<String, String> byEnd = new TreeMap<>();

    Neighbours(Collection<String> keys) {
        for (String key : keys) {
            String plain = plain(key);
            byStart.putIfAbsent(plain, key);
            byEnd.putIfAbsent(reversed(plain), key);
        }
    }

    /** Without case, punctuation, spaces and leading zeros. */
    private static String plain(String key) {
        StringBuilder plain = new StringBuilder();
        for (int at = 0; at < key.length(); at++) {
            char next = key.charAt(at);
            if (Character.isLetterOrDigit(next) && (next != '0' || !plain.isEmpty())) {
                plain.append(Character.toLowerCase(next));
            }
        }
        return plain.toString();
    }

    private static String reversed(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    List<String> of(String key) {
        String plain = plain(key);
        String twin = byStart.get(plain);
        if (twin != null || plain.isEmpty()) {
            return twin == null || plain.isEmpty() ? List.of() : List.of(twin);
        }
        List<String> beside = Stream.of(
                        byStart.tailMap(plain),
                        byStart.headMap(plain, false).descendingMap(),
                        byEnd.tailMap(reversed(plain)),
                        byEnd.headMap(reversed(plain), false).descendingMap())
                .flatMap(keys -> firstOf(keys.values().iterator()))
                .distinct()
                .toList();
        return Suggestions.closest(key, beside);
    }

    /** A stream of a tree's part would count all of it first. */
    private static Stream<String> firstOf(Iterator<String> keys) {
        List<String> first = new ArrayList<>();
        while (keys.hasNext() && first.size() < REACH) {
            first.add(keys.next());
        }
        return first.stream();
    }
}
