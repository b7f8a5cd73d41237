package dev.tenon.jobs.fme;

import static java.util.Objects.requireNonNull;

import dev.tenon.Input;
import dev.tenon.Join;
import dev.tenon.Output;
import dev.tenon.Resources;
import dev.tenon.Stash;
import dev.tenon.Tenon;
import dev.tenon.Workflow;
import dev.tenon.core.text.Failures;
import dev.tenon.core.text.Phrases;
import dev.tenon.core.text.Suggestions;
import dev.tenon.jobs.Job;
import dev.tenon.result.JoinSummary;
import dev.tenon.spec.JoinMode;
import dev.tenon.spec.JoinSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a mapping file's factories in their order. Each takes the features of its input types out of the flow, as FME's do. */
public final class MappingRun {
    /** Hears what the user should know. */
    public interface Listener {
        void joined(String factory, List<String> inputNames, JoinSummary summary);

        /** Takes a sentence with its label, such as note or warning. */
        void say(String label, String sentence);
    }

    /** @param maker the stash that holds them, or null if they come from a file */
    private record Features(Input rows, @Nullable Stash maker) {}

    private final MappingFile mapping;
    private final Workflow workflow;
    private final Resources resources;
    private final boolean isTrial;
    private final Listener listener;
    private final Map<String, List<Features>> flowing = new LinkedHashMap<>();
    private final Map<String, List<Features>> taken = new LinkedHashMap<>();
    private final Map<String, Long> counters = new HashMap<>();

    /** @param isTrial whether to go through it with no rows */
    public MappingRun(MappingFile mapping, Workflow workflow, Resources resources, boolean isTrial, Listener listener) {
        this.mapping = mapping;
        this.workflow = workflow;
        this.resources = resources;
        this.isTrial = isTrial;
        this.listener = listener;
    }

    /** Takes pairs of {@code TYPE=FILE}. */
    public void run(List<String> inputs, List<String> outputs) {
        List<Map.Entry<String, String>> sources = inputs.stream()
                .map(pair -> split("--input", pair, Factory::inputs))
                .toList();
        List<Map.Entry<String, String>> targets = outputs.stream()
                .map(pair -> split("--output", pair, Factory::outputs))
                .toList();
        checkFlow(sources.stream().map(Map.Entry::getKey).toList());
        if (targets.isEmpty() && !isTrial) {
            throw Failures.badOption("Say where features go, as in --output TYPE=FILE. The types are "
                    + Phrases.list(types(Factory::outputs)) + ".");
        }
        for (Map.Entry<String, String> source : sources) {
            add(
                    source.getKey(),
                    new Features(
                            isTrial ? Input.of(source.getValue()).withoutRows() : Input.of(source.getValue()), null));
        }
        mapping.factories.forEach(this::run);
        for (Map.Entry<String, String> target : targets) {
            Output output = isTrial && target.getValue().equals("-") ? Output.nowhere() : Output.of(target.getValue());
            copy(union(find(target.getKey())), output);
        }
        targets.forEach(target -> flowing.remove(target.getKey()));
        flowing.forEach((type, all) -> {
            long count = all.stream()
                    .map(Features::maker)
                    .filter(Objects::nonNull)
                    .mapToLong(Stash::rowCount)
                    .sum();
            if (count > 0) {
                listener.say(
                        "note",
                        "The type " + Phrases.quote(type) + " has " + Phrases.count(count, "feature")
                                + ", and no --output.");
            }
        });
    }

    private void copy(Input rows, Output output) {
        Tenon.convert(rows).using(resources).writeTo(output).notes().forEach(note -> listener.say("note", note));
    }

    private List<String> types(Function<Factory, List<Factory.Clause>> clauses) {
        return mapping.factories.stream()
                .map(clauses)
                .flatMap(List::stream)
                .map(clause -> clause.type().text())
                .distinct()
                .toList();
    }

    private static boolean matches(String pattern, String type) {
        return type.matches(Pattern.quote(pattern).replace("*", "\\E.*\\Q"));
    }

    /** A type's name may have an equals sign too. */
    private Map.Entry<String, String> split(
            String option, String pair, Function<Factory, List<Factory.Clause>> clauses) {
        List<String> known = types(clauses);
        String type = known.stream()
                .filter(name -> pair.startsWith(name + "="))
                .max(Comparator.comparingInt(String::length))
                .orElse(pair.split("=", 2)[0]);
        if (type.equals(pair) || known.stream().noneMatch(name -> matches(name, type))) {
            throw Failures.badOption(
                    option + " takes TYPE=FILE, and " + Phrases.printable(mapping.file) + " has no such type as "
                            + Phrases.quote(type) + " there. " + Suggestions.offer(type, known, "It has"));
        }
        return Map.entry(type, pair.substring(type.length() + 1));
    }

    private void checkFlow(List<String> given) {
        List<String> present = new ArrayList<>(given);
        for (Factory factory : mapping.factories) {
            for (Factory.Clause input : factory.inputs()) {
                String type = input.type().text();
                if (present.stream().noneMatch(name -> matches(type, name))) {
                    throw input.type()
                            .fault(
                                    types(Factory::outputs).contains(type)
                                            ? "The type " + Phrases.quote(type)
                                                    + " is made only by this factory or a later one. Factories run in their order, and cannot form a cycle."
                                            : "Nothing gives features of type " + Phrases.quote(type) + ". Add --input "
                                                    + Phrases.argument(type + "=FILE") + ".");
                }
            }
            factory.outputs().forEach(output -> present.add(output.type().text()));
        }
    }

    private void add(String type, Features features) {
        flowing.computeIfAbsent(type, absent -> new ArrayList<>()).add(features);
    }

    private List<Features> find(String type) {
        return flowing.getOrDefault(type, taken.getOrDefault(type, List.of()));
    }

    private static Input union(List<Features> all) {
        return Input.union(all.stream().map(Features::rows).toList());
    }

    private Input side(Factory factory, String port) {
        List<Features> all = new ArrayList<>();
        for (Factory.Clause clause : factory.inputs()) {
            if (clause.port().equals(port)) {
                List<String> types = flowing.keySet().stream()
                        .filter(type -> matches(clause.type().text(), type))
                        .toList();
                if (types.isEmpty()) {
                    types = taken.keySet().stream()
                            .filter(type -> matches(clause.type().text(), type))
                            .toList();
                    listener.say(
                            "note",
                            factory.name() + " reads " + Phrases.list(types)
                                    + " again. In FME that needs a TeeFactory.");
                }
                all.add(reshaped(
                        new Features(
                                union(types.stream()
                                        .map(this::find)
                                        .flatMap(List::stream)
                                        .toList()),
                                null),
                        clause));
            }
        }
        return union(all);
    }

    private void run(Factory factory) {
        JoinSpec spec = factory.join();
        Map<String, Features> ports =
                spec == null ? Map.of("", new Features(side(factory, ""), null)) : join(factory, spec);
        for (String type : List.copyOf(flowing.keySet())) {
            if (factory.inputs().stream().anyMatch(input -> matches(input.type().text(), type))) {
                taken.put(type, requireNonNull(flowing.remove(type)));
            }
        }
        for (Factory.Clause output : factory.outputs()) {
            add(output.type().text(), reshaped(requireNonNull(ports.get(output.port())), output));
        }
    }

    private Map<String, Features> join(Factory factory, JoinSpec spec) {
        Map<String, Features> ports = new HashMap<>();
        Function<String, Output> port = name -> {
            if (!factory.hasOutput(name)) {
                return Output.nowhere();
            }
            Stash stash = workflow.stash(factory.name() + " " + name);
            // What an outer join has kept goes nowhere else.
            boolean staysEmpty = name.equals("UNJOINED_LEFT")
                    ? spec.mode() != JoinMode.INNER
                    : name.equals("UNJOINED_RIGHT") && spec.mode() == JoinMode.FULL;
            ports.put(
                    name,
                    staysEmpty ? new Features(stash.input().withoutRows(), null) : new Features(stash.input(), stash));
            return stash.output();
        };
        Join join =
                Tenon.join(side(factory, "LEFT"), side(factory, "RIGHT"), spec).using(resources);
        if (factory.hasOutput("UNJOINED_LEFT")) {
            join.unmatchedLeft(port.apply("UNJOINED_LEFT"));
        }
        if (factory.hasOutput("UNJOINED_RIGHT")) {
            join.unmatchedRight(port.apply("UNJOINED_RIGHT"));
        }
        JoinSummary summary = Job.at(
                mapping.file,
                factory.start().line(),
                () -> join.rejected(port.apply("<REJECTED>")).writeTo(port.apply("JOINED")));
        listener.joined(
                factory.name(),
                Stream.of("LEFT", "RIGHT")
                        .map(side -> factory.inputs().stream()
                                .filter(input -> input.port().equals(side))
                                .map(input -> input.type().text())
                                .collect(Collectors.joining(" + ")))
                        .toList(),
                summary);
        if (summary.rejected() > 0 && !ports.containsKey("<REJECTED>")) {
            listener.say(
                    "warning",
                    factory.name() + " rejected " + Phrases.count(summary.rejected(), "feature")
                            + " for a missing or null key, and has no OUTPUT <REJECTED> to keep them.");
        }
        return ports;
    }

    private Features reshaped(Features features, Factory.Clause clause) {
        boolean isRejected = clause.port().equals("<REJECTED>");
        if (clause.functions().isEmpty() && !isRejected) {
            return features;
        }
        Input rows = features.rows;
        if (features.maker == null) {
            // Its columns must be known first, and a pipe can be read only once.
            Stash copy = workflow.stash(clause.type().text());
            copy(rows, copy.output());
            rows = copy.input();
        }
        Reshape reshape = new Reshape(Tenon.read(rows.withoutRows()), counters);
        if (isRejected) {
            reshape.asRejected();
        }
        clause.functions().forEach(reshape::apply);
        if (reshape.isEmpty()) {
            throw clause.type()
                    .fault("No attribute would be left of "
                            + Phrases.quote(clause.type().text()) + ", and a table needs one.");
        }
        Stash result = workflow.stash(clause.type().text());
        reshape.run(rows, result.output(), resources);
        return new Features(result.input(), result);
    }
}
