package dev.tenon.jobs.fme;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tenon.core.text.Markup;
import dev.tenon.core.text.Phrases;
import dev.tenon.jobs.Job;
import dev.tenon.jobs.SmallFiles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The XML of a workspace: its nodes, the links between them, its datasets and its parameters. */
final class Workspace {

    record Link(String source, String sourcePort, String target, String targetPort) {}

    final Markup root;
    final Map<String, Markup> nodes = new LinkedHashMap<>();
    final List<Link> links = new ArrayList<>();

    Workspace(String file) {
        root = Markup.parse(Phrases.printable(file), xml(SmallFiles.bytes(file), file));
        for (Markup node :
                Stream.concat(section("FEATURE_TYPES"), section("TRANSFORMERS")).toList()) {
            nodes.put(node.attribute("IDENTIFIER", ""), node);
        }
        section("FEAT_LINKS")
                .filter(Workspace::isEnabled)
                .forEach(link -> links.add(new Link(
                        link.attribute("SOURCE_NODE", ""),
                        port(link, "SOURCE_PORT_DESC"),
                        link.attribute("TARGET_NODE", ""),
                        port(link, "TARGET_PORT_DESC"))));
    }

    /** The lines that start with #!, up to the root's end. Others stay as empty lines, so that an error's line is right. */
    private static byte[] xml(byte[] bytes, String file) {
        StringBuilder xml = new StringBuilder();
        // Latin-1 carries any byte through, and the parser then reads the declared encoding.
        for (String line : new String(bytes, ISO_8859_1)
                .replaceFirst("^\u00EF\u00BB\u00BF", "")
                .lines()
                .toList()) {
            String content = line.startsWith("#!") ? line.substring(2).strip() : "";
            xml.append(content.startsWith("<?xml") && !xml.isEmpty() ? "" : content)
                    .append('\n');
            if (content.equals("</WORKSPACE>") || (content.equals("START_HEADER") && xml.indexOf("<") >= 0)) {
                break;
            }
        }
        if (xml.indexOf("<") < 0) {
            throw Job.fault(
                    file,
                    1,
                    "This is no FME workspace, which has XML on lines that start with #!. A mapping file runs as it is, with 'tenon run'.");
        }
        return xml.substring(0, xml.lastIndexOf(">") + 1).getBytes(ISO_8859_1);
    }

    /** Those of the main canvas. An embedded transformer has its own. */
    Stream<Markup> section(String name) {
        return root.children().stream()
                .filter(child -> child.name().equals(name))
                .flatMap(child -> child.children().stream());
    }

    static boolean isEnabled(Markup element) {
        return !element.attribute("ENABLED", "true").equals("false");
    }

    private static String port(Markup link, String attribute) {
        return Encoded.decode(link.attribute(attribute, "").replaceFirst("^f[io] \\d+ ?", ""))
                .toUpperCase(Locale.ROOT);
    }

    /** A transformer's parameters that are set, still encoded. */
    static Map<String, String> parameters(Markup transformer) {
        Map<String, String> values = new LinkedHashMap<>();
        transformer
                .all("XFORM_PARM")
                .forEach(parameter -> values.put(
                        parameter.attribute("PARM_NAME", ""),
                        parameter.attribute("PARM_VALUE", "").strip()));
        values.values().removeIf(value -> value.isEmpty() || value.equals(Encoded.UNUSED));
        return values;
    }

    static String name(Markup node) {
        return Encoded.decode(parameters(node)
                .getOrDefault("XFORMER_NAME", node.attribute("NODE_NAME", node.attribute("TYPE", "unnamed"))));
    }

    /** The default of a published parameter. */
    @Nullable
    String published(String name) {
        return Stream.concat(root.all("GLOBAL_PARAMETER").stream(), root.all("INFO").stream())
                .filter(parameter -> parameter.attribute("NAME", "").equals(name)
                        || parameter
                                .attribute("GUI_LINE", "")
                                .matches("GUI( [A-Z_]+)+? " + Pattern.quote(name) + "( .*)?"))
                .map(parameter -> parameter.attribute("DEFAULT_VALUE", ""))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse(null);
    }
}
