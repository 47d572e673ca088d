import { reads } from "./support.ts";

const uml = (text: string) => `@startuml\n${text}\n@enduml\n`;

reads("puml", {
  "classes, without notes, settings and comments": [
    uml(`skinparam class {
  BackgroundColor red
}
/' class Gone
'/
package "Sales" #eee {
  abstract class "Sales order" as Order <<Entity>> extends Base implements Payable {
    - total : int
    --
  }
}
Order "1" *-down- "0..*" Line : has
note left of Order
  X --> Y
end note
note "why" as N
N .. Line`),
    'Sales order = "1" *-- "0..*" Line: has; --|> Base; ..|> Payable; has -total: int; has <<Entity>>; in Sales',
    "Base = <|-- Sales order; in Sales",
    "Payable = <|.. Sales order; in Sales",
    'Line = "0..*" --* "1" Sales order: has',
  ],
  "two packages may each have a class of one name": [
    uml("package a {\nclass Item\n}\npackage b {\nclass Item\n}\na.Item --> b.Item"),
    ...["Item = --> Item; in a", "Item = <-- Item; in b"],
  ],
  "components and use cases": [
    uml(
      'node Host {\n[Web app] as web\n}\ndatabase "Orders" as db\nweb --> db\n:Buyer: -> (Pay)\nweb -[hidden]- (Pay)',
    ),
    ...["Host = no relationships", "Web app = --> Orders; in Host", "Orders = <-- Web app"],
    ...["Buyer = --> Pay", "Pay = <-- Buyer"],
  ],
  "a sequence, with a box that repeats a participant": [
    uml(`participant "Order API" as A
box "Shop" #eee
participant A
end box
User -> A ++ : GET '/orders'
alt empty
  A --> User : none
end
return list
[-> A : tick`),
    "Order API = ..> User: list; ..> User: none [empty]; <-- User: GET '/orders'; <-- [outside]: tick; in Shop",
    "User = --> Order API: GET '/orders'; <.. Order API: list; <.. Order API: none [empty]",
  ],
  "states": [
    uml("[*] --> Open\nstate Open {\nDraft -> Sent : send\n}\nSent : waits"),
    ...[
      "Open = <-- [*]",
      "Draft = --> Sent: send; in Open",
      "Sent = <-- Draft: send; has waits; in Open",
    ],
  ],
  "crow's feet": [
    uml("entity A\nA ||--o{ B"),
    ...['A = "1" -- "0..*" B', 'B = "0..*" -- "1" A'],
  ],
  "C4, whose macros are known without their include": [
    uml(`!include <C4/C4_Component>
LAYOUT_WITH_LEGEND()
Person(u, "Buyer", "Pays, mostly")
Container_Boundary(b, "Shop") {
  Component(a, "API", "Go", $tags="x")
}
Rel_D(u, a, "Orders (often)", $techn="HTTPS")
Lay_R(u, a)`),
    "Buyer = --> API: Orders (often) [HTTPS]; has Pays, mostly",
    "API = <-- Buyer: Orders (often) [HTTPS]; has [Go]; in Shop",
  ],
});

reads("plantuml", {
  "constants and plain macros are expanded": [
    uml(
      '!define SHOP "The shop"\n!define Table(n) class n <<table>>\nTable(users) {\nid\n}\nSHOP --> users',
    ),
    ...["users = <-- The shop; has <<table>>; has id", "The shop = --> users"],
  ],
  "the icons and colours of included functions are no text": [
    uml('participant "$Icon(S3)\\nThe ""files"" bucket" as s\nu -> s++ $Colour(Storage): put'),
    ...["The files bucket = <-- u: put", "u = --> The files bucket: put"],
  ],
  "a file may hold several diagrams": [
    uml("class A") + "Some prose\n" + uml("class B"),
    ...["A = no relationships", "B = no relationships"],
  ],
});
