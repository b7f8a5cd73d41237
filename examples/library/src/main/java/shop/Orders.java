package shop;

import dev.tenon.Input;
import dev.tenon.Row;
import dev.tenon.Tenon;
import dev.tenon.spec.JoinSpec;

/** Takes the files of orders and of customers, and prints who ordered what. */
public final class Orders {
    public static void main(String[] files) {
        JoinSpec spec = JoinSpec.on("customer_id:auto");
        for (Row row : Tenon.join(Input.of(files[0]), Input.of(files[1]), spec).collect().table().rows()) {
            System.out.println(row.text("company") + ": " + row.text("item"));
        }
    }
}
