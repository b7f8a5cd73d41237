package dev.tenon.jobs.fme;

import dev.tenon.core.text.Failures;
import dev.tenon.core.text.Markup;
import dev.tenon.core.text.Phrases;
import dev.tenon.jobs.Draft;
import dev.tenon.jobs.Job;
import dev.tenon.jobs.JobPaths;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes a step of each FeatureJoiner and ChangeDetector, and connects them as the workspace does. */
public final class WorkspaceImport {
    /** @param ports Tenon's by FME's names */
    private record Imported(Job.StepBuilder step, boolean isJoiner, Map<String, String> ports) {}

    private final String file;
    private final Draft draft;
    private final Workspace workspace;
    private final Datasets datasets;
    private final Map<String, Imported> imported = new LinkedHashMap<>();
    private final Set<String> carried = new HashSet<>();
    private final Set<String> written = new HashSet<>();

    public WorkspaceImport(String file, Draft draft) {
        this.file = file;
        this.draft = draft;
        workspace = new Workspace(file);
        datasets = new Datasets(workspace, JobPaths.folderOf(file), draft);
    }

    private static boolean isJoiner(Markup node) {
        String type = node.attribute("TYPE", "");
        return type.equals("FeatureJoiner")
                || (type.equals("Joiner") && node.attribute("VERSION", "").matches("\\d{4}"));
    }

    public void run() {
        workspace.nodes.forEach((id, node) -> {
            boolean isJoiner = isJoiner(node);
            if (Workspace.isEnabled(node)
                    && (isJoiner || node.attribute("TYPE", "").equals("ChangeDetector"))) {
                Job.StepBuilder step = draft.step(Workspace.name(node), isJoiner ? "join" : "diff");
                TransformerOptions options = new TransformerOptions(node, step, datasets, draft);
                imported.put(
                        id, new Imported(step, isJoiner, isJoiner ? options.ofJoiner() : options.ofChangeDetector()));
            }
        });
        if (imported.isEmpty()) {
            throw Failures.badOption(
                    Phrases.printable(file) + " has no enabled FeatureJoiner or ChangeDetector on its main canvas.");
        }
        imported.forEach((id, node) -> {
            (node.isJoiner ? List.of("LEFT", "RIGHT") : List.of("ORIGINAL", "REVISED"))
                    .forEach(port -> node.step.input(input(id, node, port)));
            node.ports.forEach((theirs, ours) -> node.step.set(
                    ours, output(id, theirs, node.step.id() + "-" + ours + (datasets.areTables() ? ".csv" : ".gpkg"))));
            if (node.isJoiner
                    && workspace.root.attribute("TERMINATE_REJECTED", "").equalsIgnoreCase("YES")
                    && targets(id, "<REJECTED>").isEmpty()) {
                draft.omit("The workspace stops at a rejected feature. " + node.step.id()
                        + " writes them to a file: remove its key rejected to stop instead.");
            }
        });
        listRest();
    }

    private List<Job.Source> input(String id, Imported node, String port) {
        List<Job.Source> sources = new ArrayList<>();
        String name = node.step.id() + "_" + port;
        for (Workspace.Link link : workspace.links) {
            if (link.target().equals(id) && link.targetPort().equals(port)) {
                sources.addAll(sources(link, name));
            }
        }
        return sources.isEmpty()
                ? List.of(draft.openInput(name, "Nothing feeds " + node.step.id() + "'s " + port + "."))
                : sources;
    }

    private List<Job.Source> sources(Workspace.Link link, String name) {
        Imported upstream = imported.get(link.source());
        Markup node = workspace.nodes.get(link.source());
        if (upstream != null) {
            String port = upstream.ports.get(link.sourcePort());
            return port == null ? List.of() : List.of(new Job.Source(upstream.step.id(), port, 0));
        } else if (node != null && !Workspace.isEnabled(node)) {
            return List.of();
        }
        carried.add(link.source());
        if (node == null || !node.name().equals("FEATURE_TYPE")) {
            return List.of(draft.openInput(
                    name,
                    "The transformer " + (node == null ? "" : Phrases.quote(Workspace.name(node)) + " ") + "that feeds "
                            + name + "."));
        }
        List<String> locations = datasets.locations(node);
        return locations.isEmpty()
                ? List.of(draft.openInput(
                        Workspace.name(node),
                        "The reader of " + Phrases.quote(Workspace.name(node)) + datasets.obstacle(node)))
                : locations.stream().map(Job.Source::file).toList();
    }

    private List<String> targets(String id, String port) {
        return workspace.links.stream()
                .filter(link -> link.source().equals(id) && link.sourcePort().equals(port))
                .map(Workspace.Link::target)
                .toList();
    }

    /** The file of a writer that this port alone feeds, or else one of its own. */
    private String output(String id, String port, String otherwise) {
        for (String target : targets(id, port)) {
            Markup node = workspace.nodes.get(target);
            boolean isWriter = node != null
                    && node.name().equals("FEATURE_TYPE")
                    && Workspace.isEnabled(node)
                    && workspace.links.stream()
                                    .filter(link -> link.target().equals(target))
                                    .count()
                            == 1;
            for (String location : node != null && isWriter ? datasets.locations(node) : List.<String>of()) {
                if (written.add(location)) {
                    carried.add(target);
                    draft.omit("The list of attributes that each writer keeps. Every column is written.");
                    return location;
                }
            }
        }
        return otherwise;
    }

    private void listRest() {
        List<String> rest = workspace.nodes.entrySet().stream()
                .filter(node -> !imported.containsKey(node.getKey()) && !carried.contains(node.getKey()))
                .map(Map.Entry::getValue)
                .map(node -> Phrases.quote(Workspace.name(node)) + " (" + (Workspace.isEnabled(node) ? "" : "disabled ")
                        + node.attribute("TYPE", node.attribute("IS_SOURCE", "").equals("true") ? "reader" : "writer")
                        + ")")
                .toList();
        if (!rest.isEmpty()) {
            draft.omit(Phrases.printable(String.join(", ", rest)) + ".");
        }
        workspace
                .root
                .all("SUBDOCUMENT")
                .forEach(inner ->
                        draft.omit("The embedded transformer " + Phrases.quote(inner.attribute("NAME", "")) + "."));
    }
}
