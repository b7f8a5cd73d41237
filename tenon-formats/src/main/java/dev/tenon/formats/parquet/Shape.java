package dev.tenon.formats.parquet;

import dev.tenon.core.text.Limits;
import dev.tenon.core.text.Malformed;
import dev.tenon.core.text.Phrases;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.SchemaElement;

/**
 * What a part of a schema means, whichever of the layouts for lists and maps its writer used.
 *
 * @param children a struct's fields, a list's item, or a map's key and value
 * @param defined the definition level from which it is not null. One more, and a list or map has an item.
 * @param repetition the repetition level of a leaf, or of the items of a list or map
 * @param firstLeaf the number of its first leaf in the file
 */
record Shape(Form form, SchemaElement element, List<Shape> children, int defined, int repetition, int firstLeaf) {
    enum Form {
        LEAF,
        STRUCT,
        LIST,
        MAP
    }

    /** Takes a file's schema, whose first element is the root. */
    static List<Shape> columnsOf(List<SchemaElement> schema) {
        Parser parser = new Parser(schema);
        Shape root = parser.body(parser.next(), 0, 0);
        if (root.form != Form.STRUCT) {
            throw new Malformed("it has no columns");
        }
        return root.children;
    }

    static Shape ofColumn(List<SchemaElement> elements) {
        return new Parser(elements).field(0, 0);
    }

    String name() {
        return element.name;
    }

    List<Shape> leaves() {
        List<Shape> leaves = new ArrayList<>();
        addLeaves(leaves);
        return leaves;
    }

    private void addLeaves(List<Shape> leaves) {
        if (form == Form.LEAF) {
            leaves.add(this);
        }
        for (Shape child : children) {
            child.addLeaves(leaves);
        }
    }

    /** Appends the same shape in today's layout, with everything optional that may be. */
    void addStandard(String name, FieldRepetitionType presence, List<SchemaElement> out) {
        SchemaElement own =
                form == Form.LEAF || form == Form.STRUCT ? element.deepCopy() : new SchemaElement().setNum_children(1);
        own.setName(name).setRepetition_type(presence).unsetField_id();
        out.add(own);
        if (form == Form.LIST) {
            own.setConverted_type(ConvertedType.LIST).setLogicalType(LogicalType.LIST(new ListType()));
            out.add(new SchemaElement("list").setNum_children(1).setRepetition_type(FieldRepetitionType.REPEATED));
            children.get(0).addStandard("element", FieldRepetitionType.OPTIONAL, out);
        } else if (form == Form.MAP) {
            own.setConverted_type(ConvertedType.MAP).setLogicalType(LogicalType.MAP(new MapType()));
            out.add(new SchemaElement("key_value").setNum_children(2).setRepetition_type(FieldRepetitionType.REPEATED));
            children.get(0).addStandard("key", FieldRepetitionType.REQUIRED, out);
            children.get(1).addStandard("value", FieldRepetitionType.OPTIONAL, out);
        } else if (form == Form.STRUCT) {
            for (Shape child : children) {
                child.addStandard(
                        child.name(),
                        child.defined == defined ? FieldRepetitionType.REQUIRED : FieldRepetitionType.OPTIONAL,
                        out);
            }
        } else {
            own.unsetNum_children();
        }
    }

    private static final class Parser {
        private final List<SchemaElement> elements;
        private int position;
        private int leafCount;
        private int depth;

        Parser(List<SchemaElement> elements) {
            this.elements = elements;
        }

        SchemaElement next() {
            position++;
            return peek(-1);
        }

        private SchemaElement peek(int ahead) {
            if (position + ahead >= elements.size()) {
                throw new Malformed("its schema is damaged");
            }
            return elements.get(position + ahead);
        }

        Shape field(int defined, int repetition) {
            SchemaElement element = next();
            if (element.repetition_type != FieldRepetitionType.REPEATED) {
                return body(
                        element,
                        defined + (element.repetition_type == FieldRepetitionType.OPTIONAL ? 1 : 0),
                        repetition);
            }
            int firstLeaf = leafCount;
            return new Shape(
                    Form.LIST,
                    element,
                    List.of(body(element, defined + 1, repetition + 1)),
                    defined,
                    repetition + 1,
                    firstLeaf);
        }

        Shape body(SchemaElement element, int defined, int repetition) {
            if (element.num_children <= 0) {
                if (!element.isSetType()) {
                    throw new Malformed("its schema has a group with no fields, " + Phrases.quote(element.name));
                }
                return new Shape(Form.LEAF, element, List.of(), defined, repetition, leafCount++);
            }
            Limits.checkNesting(++depth, 0);
            int firstLeaf = leafCount;
            List<Shape> children = new ArrayList<>();
            Form form = form(element);
            if (form == Form.STRUCT) {
                while (children.size() < element.num_children) {
                    children.add(field(defined, repetition));
                }
            } else if (form == Form.LIST && !isMap(element) && isItself(peek(0), element)) {
                children.add(body(next(), defined + 1, repetition + 1));
            } else {
                for (int fields = next().num_children; fields > 0; fields--) {
                    children.add(field(defined + 1, repetition + 1));
                }
            }
            depth--;
            return new Shape(
                    form, element, children, defined, form == Form.STRUCT ? repetition : repetition + 1, firstLeaf);
        }

        private Form form(SchemaElement group) {
            if (group.num_children != 1 || peek(0).repetition_type != FieldRepetitionType.REPEATED) {
                return Form.STRUCT;
            } else if (isMap(group)) {
                return peek(0).num_children == 2 ? Form.MAP : peek(0).num_children == 1 ? Form.LIST : Form.STRUCT;
            }
            return group.converted_type == ConvertedType.LIST
                            || (group.logicalType != null && group.logicalType.isSetLIST())
                    ? Form.LIST
                    : Form.STRUCT;
        }

        private static boolean isMap(SchemaElement group) {
            return group.converted_type == ConvertedType.MAP
                    || group.converted_type == ConvertedType.MAP_KEY_VALUE
                    || (group.logicalType != null && group.logicalType.isSetMAP());
        }

        /** The specification's rules for old lists, whose repeated field is the item rather than a wrapper for it. */
        private boolean isItself(SchemaElement repeated, SchemaElement list) {
            return repeated.num_children != 1
                    || peek(1).repetition_type == FieldRepetitionType.REPEATED
                    || repeated.name.equals("array")
                    || repeated.name.equals(list.name + "_tuple");
        }
    }
}
