// What counts as a declaration in each Lezer grammar, by the names of its nodes.

/** @import { Parser, SyntaxNode } from "@lezer/common" */
/** @import { Language } from "./languages" */

/**
 * @typedef {object} Grammar
 * @property {() => Promise<Parser>} load
 * @property {Record<string, (node: SyntaxNode) => SyntaxNode[]>} names A declaration's names. With none, it is not one.
 * @property {string[]} holders Nodes that may hold declarations. A function's body is not searched.
 * @property {string[]} wrappers Nodes, such as `export`, that belong to the declaration inside them.
 */

/** @param {string[]} types */
const first =
  (...types) =>
  (/** @type {SyntaxNode} */ node) =>
    types.flatMap((type) => node.getChild(type) ?? []).slice(0, 1);
/** @param {string} type */
const every = (type) => (/** @type {SyntaxNode} */ node) => node.getChildren(type);
/** @param {string} types @param {(node: SyntaxNode) => SyntaxNode[]} find */
const each = (types, find) => Object.fromEntries(types.split(" ").map((type) => [type, find]));
/** @param {SyntaxNode} node */
const holdsFunction = (node) =>
  ["Block", "ArrowFunction", "FunctionExpression", "ClassExpression"].some((type) => node.getChild(type));

/** @param {string} dialect @returns {Grammar} */
const script = (dialect) => ({
  load: async () => (await import("@lezer/javascript")).parser.configure({ dialect }),
  names: {
    ...each("FunctionDeclaration ClassDeclaration", (node) =>
      node.getChild("VariableDefinition")
        ? first("VariableDefinition")(node)
        : first("function", "class")(node),
    ),
    ...each("AmbientFunctionDeclaration NamespaceDeclaration", first("VariableDefinition")),
    ...each("InterfaceDeclaration TypeAliasDeclaration EnumDeclaration", first("TypeDefinition")),
    ...each(
      "MethodDeclaration PropertyDeclaration MethodType",
      first("PropertyDefinition", "PrivatePropertyDefinition"),
    ),
    VariableDeclaration: (node) =>
      [node, ...node.getChildren("ObjectPattern").flatMap(every("PatternProperty"))].flatMap((part) =>
        part === node ? every("VariableDefinition")(part) : first("VariableDefinition", "PropertyName")(part),
      ),
    Property: (node) => (holdsFunction(node) ? first("PropertyDefinition")(node) : []),
    AssignmentExpression: (node) => (holdsFunction(node) ? first("MemberExpression")(node) : []),
  },
  holders: (
    "ExportDeclaration AmbientDeclaration ClassDeclaration ClassExpression ClassBody NamespaceDeclaration Block " +
    "InterfaceDeclaration ObjectType VariableDeclaration ObjectExpression ExpressionStatement CallExpression " +
    "ArgList AssignmentExpression"
  ).split(" "),
  wrappers: ["ExportDeclaration", "AmbientDeclaration"],
});

const C_NAME =
  /^(?:(?:Field|Type|Scoped|ScopedType)?Identifier|DestructorName|OperatorName|TemplateFunction)$/;

/**
 * C puts a name at the heart of its declarators, as in `(*name[2])(void)`.
 * @param {SyntaxNode} node @returns {SyntaxNode[]}
 */
function declared(node) {
  const found = [];
  const isDeclarator = node.name.endsWith("Declarator");
  for (let child = node.firstChild; child; child = child.nextSibling) {
    const isType = child.name.includes("TypeIdentifier") && !isDeclarator && child.nextSibling?.name !== ";";
    const isLast = !child.nextSibling || child.nextSibling.name === ";";
    if (child.name.endsWith("Declarator")) found.push(...declared(child));
    else if (C_NAME.test(child.name) && (!isType || isLast)) found.push(child);
    if (isDeclarator && found.length > 0) break;
  }
  return found;
}

/** @type {Record<Exclude<Language, "markdown">, Grammar>} */
export const GRAMMARS = {
  // In a .ts file `<T>x` is a cast, which the JSX dialect would take for a tag.
  typescript: script("ts"),
  tsx: script("ts jsx"),
  python: {
    load: async () => (await import("@lezer/python")).parser,
    names: {
      ...each("ClassDefinition FunctionDefinition TypeDefinition", first("VariableName")),
      AssignStatement: ({ firstChild }) => (firstChild?.name === "VariableName" ? [firstChild] : []),
    },
    holders: ["DecoratedStatement", "ClassDefinition", "Body", "IfStatement", "TryStatement"],
    wrappers: ["DecoratedStatement"],
  },
  go: {
    load: async () => (await import("@lezer/go")).parser,
    names: {
      ...each("FunctionDecl TypeSpec ConstSpec VarSpec", every("DefName")),
      ...each("MethodDecl MethodElem", first("FieldName")),
    },
    holders: ["TypeDecl", "ConstDecl", "VarDecl", "SpecList", "TypeSpec", "InterfaceType", "InterfaceBody"],
    wrappers: ["TypeDecl", "ConstDecl", "VarDecl"],
  },
  rust: {
    load: async () => (await import("@lezer/rust")).parser,
    names: {
      ...each("FunctionItem ModItem ConstItem StaticItem", first("BoundIdentifier")),
      ...each("StructItem EnumItem UnionItem TraitItem TypeItem", first("TypeIdentifier")),
      MacroDefinition: first("Identifier"),
      ImplItem(node) {
        const last = (node.getChild("WhereClause") ?? node.getChild("DeclarationList"))?.prevSibling;
        return last ? [last.getChild("TypeIdentifier") ?? last] : [];
      },
    },
    holders: ["AttributeItem", "ModItem", "TraitItem", "ImplItem", "ForeignModItem", "DeclarationList"],
    wrappers: ["AttributeItem"],
  },
  java: {
    load: async () => (await import("@lezer/java")).parser,
    names: {
      ...each(
        "ClassDeclaration InterfaceDeclaration EnumDeclaration RecordDeclaration MethodDeclaration ConstructorDeclaration",
        first("Definition"),
      ),
      AnnotationTypeDeclaration: first("Identifier"),
      ...each("FieldDeclaration ConstantDeclaration", (node) =>
        node.getChildren("VariableDeclarator").flatMap(first("Definition")),
      ),
    },
    holders: (
      "ClassDeclaration ClassBody InterfaceDeclaration InterfaceBody EnumDeclaration EnumBody " +
      "EnumBodyDeclarations RecordDeclaration RecordBody"
    ).split(" "),
    wrappers: [],
  },
  cpp: {
    load: async () => (await import("@lezer/cpp")).parser,
    names: {
      ...each("FunctionDefinition Declaration TypeDefinition", declared),
      FieldDeclaration: (node) =>
        declared(node).filter(({ parent }) => parent?.name === "FunctionDeclarator"),
      ...each("ClassSpecifier StructSpecifier UnionSpecifier EnumSpecifier", (node) =>
        node.lastChild?.name.endsWith("List") ? first("TypeIdentifier", "TemplateType")(node) : [],
      ),
      NamespaceDefinition: first("Identifier"),
      AliasDeclaration: first("TypeIdentifier"),
      PreprocDirective: (node) => (node.firstChild?.name === "#define" ? first("Identifier")(node) : []),
    },
    holders: (
      "NamespaceDefinition LinkageSpecification CompoundStatement TemplateDeclaration ClassSpecifier " +
      "StructSpecifier FieldDeclarationList FieldDeclaration Declaration TypeDefinition"
    ).split(" "),
    wrappers: ["TemplateDeclaration"],
  },
};
