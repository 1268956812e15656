//! What the built-ins' type annotations prove.

use super::{Item, Library};
use aotc_ir::high::Type;
use aotc_layout::cell::kind;
use oxc::allocator::Box;
use oxc::ast::ast::{FormalParameter, TSLiteral, TSType, TSTypeAnnotation, TSTypeName, TSTypeOperatorOperator};

/// Aliases that nest deeper than this are taken to be recursive.
const MAX_ALIASES: u32 = 16;

impl<'a> Library<'a> {
    pub fn annotated(&self, annotation: &Option<Box<'a, TSTypeAnnotation<'a>>>) -> Type {
        annotation.as_ref().map_or(Type::ANY, |it| self.type_of(&it.type_annotation))
    }

    pub fn parameter_type(&self, param: &FormalParameter<'a>) -> Type {
        let ty = self.annotated(&param.type_annotation);
        if param.optional || param.initializer.is_some() { ty | Type::UNDEFINED } else { ty }
    }

    /// `unknown`, and whatever is not understood, may be anything: even the hole or a cell.
    pub fn type_of(&self, ty: &TSType<'a>) -> Type {
        self.type_within(ty, 0)
    }

    fn type_within(&self, ty: &TSType<'a>, aliases: u32) -> Type {
        let inner = |ty| self.type_within(ty, aliases);
        match ty {
            TSType::TSNeverKeyword(_) => Type::NONE,
            TSType::TSVoidKeyword(_) | TSType::TSUndefinedKeyword(_) => Type::UNDEFINED,
            TSType::TSNullKeyword(_) => Type::NULL,
            TSType::TSBooleanKeyword(_) => Type::BOOL,
            TSType::TSNumberKeyword(_) => Type::NUMBER,
            TSType::TSBigIntKeyword(_) => Type::BIGINT,
            TSType::TSStringKeyword(_) | TSType::TSTemplateLiteralType(_) => Type::STRING,
            TSType::TSSymbolKeyword(_) => Type::SYMBOL,
            TSType::TSObjectKeyword(_) | TSType::TSTypeLiteral(_) => Type::OBJECT,
            TSType::TSArrayType(_) | TSType::TSTupleType(_) => Type::ARRAY,
            TSType::TSFunctionType(_) | TSType::TSConstructorType(_) => Type::FUNCTION,
            TSType::TSTypePredicate(it) if it.asserts => Type::UNDEFINED,
            TSType::TSTypePredicate(_) => Type::BOOL,
            TSType::TSParenthesizedType(it) => inner(&it.type_annotation),
            TSType::TSTypeOperatorType(it) if it.operator != TSTypeOperatorOperator::Keyof => {
                inner(&it.type_annotation)
            }
            TSType::TSUnionType(it) => it.types.iter().map(inner).fold(Type::NONE, Type::join),
            TSType::TSIntersectionType(it) => {
                // A brand on a primitive has no values in common with it.
                let common = it.types.iter().map(inner).fold(Type::ANY, Type::meet);
                if common.is_none() { Type::ANY } else { common }
            }
            TSType::TSLiteralType(it) => match &it.literal {
                TSLiteral::BooleanLiteral(_) => Type::BOOL,
                TSLiteral::NumericLiteral(it) => Type::of_number(it.value),
                TSLiteral::BigIntLiteral(_) => Type::BIGINT,
                TSLiteral::StringLiteral(_) | TSLiteral::TemplateLiteral(_) => Type::STRING,
                TSLiteral::UnaryExpression(it) => match &it.argument {
                    oxc::ast::ast::Expression::NumericLiteral(it) => Type::of_number(-it.value),
                    _ => Type::BIGINT,
                },
            },
            TSType::TSTypeReference(it) => match &it.type_name {
                TSTypeName::IdentifierReference(name) if aliases < MAX_ALIASES => {
                    self.named_type(&name.name, aliases + 1)
                }
                _ => Type::ANY,
            },
            _ => Type::ANY,
        }
    }

    fn named_type(&self, name: &str, aliases: u32) -> Type {
        match name {
            "i32" => Type::INT32,
            "u32" => Type::UINT32,
            "int" => Type::INT,
            "Hole" => Type::HOLE,
            "Cell" => Type::CELL,
            "JsFunction" => Type::FUNCTION,
            "Array" => Type::ARRAY,
            _ => match (self.types.get(name), self.items.get(name)) {
                (_, Some(Item::Class(class))) => {
                    // The slots of one kind of proxy or function serve for the other kinds too.
                    let of = |&kind: &u8| if kind < kind::PROXY { Type::of_kind(kind) } else { Type::OBJECT };
                    class.kinds.iter().map(of).fold(of(&class.kind), Type::join)
                }
                (Some(Some(alias)), _) => self.type_within(alias, aliases),
                (Some(None), _) => Type::OBJECT,
                (None, _) => Type::ANY,
            },
        }
    }
}
