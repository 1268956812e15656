//! Operators and conditions.

use super::Lower;
use super::expression::Name;
use super::place::Place;
use crate::literal::text_of;
use crate::scope::node;
use aotc_ir::high::{ArithOp, CompareOp, Constant, Op, Type, UnaryOp};
use aotc_ir::{Block, Value};
use oxc::ast::ast::{
    AssignmentExpression, BinaryExpression, BinaryOperator, Expression, LogicalOperator, UnaryExpression,
    UnaryOperator, UpdateExpression, UpdateOperator,
};
use oxc::span::GetSpan;

fn type_named(name: &str) -> Option<Type> {
    Some(match name {
        "undefined" => Type::UNDEFINED,
        "boolean" => Type::BOOL,
        "number" => Type::NUMBER,
        "string" => Type::STRING,
        "symbol" => Type::SYMBOL,
        "bigint" => Type::BIGINT,
        "function" => Type::FUNCTION,
        "object" => Type::ARRAY | Type::OTHER_OBJECT | Type::NULL,
        _ => return None,
    })
}

/// The operand and the type, if these are `typeof x` and the name of a type.
fn type_test<'a>(subject: &'a Expression<'a>, name: &Expression) -> Option<(&'a Expression<'a>, Type)> {
    match subject.without_parentheses() {
        Expression::UnaryExpression(it) if it.operator.is_typeof() => Some((&it.argument, type_named(text_of(name)?)?)),
        _ => None,
    }
}

impl<'a> Lower<'_, 'a> {
    /// Gives the blocks for a test that holds and one that fails.
    pub(super) fn condition(&mut self, test: &'a Expression<'a>) -> (Block, Block) {
        let (yes, no) = (self.b.block(), self.b.block());
        self.branch_on(test, yes, no);
        (yes, no)
    }

    pub(super) fn branch_on(&mut self, test: &'a Expression<'a>, yes: Block, no: Block) {
        match test.without_parentheses() {
            Expression::BooleanLiteral(it) => self.b.jump(if it.value { yes } else { no }),
            Expression::UnaryExpression(it) if it.operator.is_not() => self.branch_on(&it.argument, no, yes),
            Expression::LogicalExpression(it) if !it.operator.is_coalesce() => {
                let right = self.b.block();
                let (left_yes, left_no) = if it.operator.is_and() { (right, no) } else { (yes, right) };
                self.branch_on(&it.left, left_yes, left_no);
                self.b.enter(right);
                self.branch_on(&it.right, yes, no);
            }
            Expression::BinaryExpression(it) if it.operator.is_equality() => {
                let (is_equal, is_negated) = self.equality(it);
                if is_negated { self.branch(is_equal, no, yes) } else { self.branch(is_equal, yes, no) }
            }
            _ => {
                let value = self.expression(test);
                let value = self.truthy(value);
                self.branch(value, yes, no);
            }
        }
    }

    pub(super) fn short_circuit(
        &mut self,
        operator: LogicalOperator,
        left: Value,
        right: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let test = if operator.is_coalesce() { self.is(left, Type::NULLISH) } else { self.truthy(left) };
        self.replace_when(left, test, !operator.is_or(), right)
    }

    /// As an operand of `typeof`, a missing global is no error.
    fn typeof_operand(&mut self, operand: &'a Expression<'a>) -> Value {
        match operand.without_parentheses() {
            Expression::Identifier(it) => {
                let place = self.name_place(node(&**it));
                self.load_if_present(place)
            }
            _ => self.expression(operand),
        }
    }

    pub(super) fn unary_expression(&mut self, it: &'a UnaryExpression<'a>) -> Value {
        let op = match it.operator {
            UnaryOperator::Delete => return self.delete(&it.argument),
            UnaryOperator::Void => {
                self.discard(&it.argument);
                return self.undefined();
            }
            UnaryOperator::LogicalNot => {
                let value = self.expression(&it.argument);
                let value = self.truthy(value);
                return self.emit(Op::Not, &[value]);
            }
            UnaryOperator::Typeof => UnaryOp::TypeOf,
            UnaryOperator::UnaryPlus => UnaryOp::ToNumber,
            UnaryOperator::UnaryNegation => UnaryOp::Negate,
            UnaryOperator::BitwiseNot => UnaryOp::BitNot,
        };
        let value =
            if op == UnaryOp::TypeOf { self.typeof_operand(&it.argument) } else { self.expression(&it.argument) };
        self.at(it.span);
        self.unary(op, value)
    }

    /// A test for the one value that either operand is known to be, if that is `undefined` or `null`.
    fn nullish_test(&mut self, left: Value, right: Value, is_loose: bool) -> Option<Value> {
        let (value, ty) =
            [(left, right), (right, left)].into_iter().find_map(|(value, other)| match self.b.body[other].op {
                Op::Const(Constant::Undefined | Constant::Null) if is_loose => Some((value, Type::NULLISH)),
                Op::Const(Constant::Undefined) => Some((value, Type::UNDEFINED)),
                Op::Const(Constant::Null) => Some((value, Type::NULL)),
                Op::Const(Constant::Hole) => Some((value, Type::HOLE)),
                _ => None,
            })?;
        Some(self.is(value, ty))
    }

    pub(super) fn strict_equal(&mut self, left: Value, right: Value) -> Value {
        self.nullish_test(left, right, false)
            .unwrap_or_else(|| self.emit(Op::Compare(CompareOp::StrictEqual), &[left, right]))
    }

    /// Gives whether the operands are equal, and whether the operator asks for the opposite.
    fn equality(&mut self, it: &'a BinaryExpression<'a>) -> (Value, bool) {
        let is_negated = matches!(it.operator, BinaryOperator::Inequality | BinaryOperator::StrictInequality);
        if let Some((operand, ty)) = type_test(&it.left, &it.right).or_else(|| type_test(&it.right, &it.left)) {
            let value = self.typeof_operand(operand);
            return (self.is(value, ty), is_negated);
        }
        let (left, right) = (self.expression(&it.left), self.expression(&it.right));
        self.at_operator(it.operator.as_str(), it.left.span(), it.right.span());
        let is_equal = match it.operator {
            BinaryOperator::StrictEquality | BinaryOperator::StrictInequality => self.strict_equal(left, right),
            _ => self.nullish_test(left, right, true).unwrap_or_else(|| self.binary(it.operator, left, right)),
        };
        (is_equal, is_negated)
    }

    pub(super) fn binary_expression(&mut self, it: &'a BinaryExpression<'a>) -> Value {
        if it.operator.is_equality() {
            let (is_equal, is_negated) = self.equality(it);
            return if is_negated { self.emit(Op::Not, &[is_equal]) } else { is_equal };
        }
        let left = self.expression(&it.left);
        if let Some(class) = self.slot_class(&it.right).filter(|_| it.operator == BinaryOperator::Instanceof) {
            return self.has_class(left, class, it.span);
        }
        let right = self.expression(&it.right);
        self.at_operator(it.operator.as_str(), it.left.span(), it.right.span());
        self.binary(it.operator, left, right)
    }

    fn binary(&mut self, operator: BinaryOperator, left: Value, right: Value) -> Value {
        let op = match operator {
            BinaryOperator::In => return self.routine("hasIn", &[left, right]),
            BinaryOperator::Instanceof => Op::InstanceOf,
            BinaryOperator::Equality | BinaryOperator::Inequality => Op::Compare(CompareOp::LooseEqual),
            BinaryOperator::StrictEquality | BinaryOperator::StrictInequality => Op::Compare(CompareOp::StrictEqual),
            BinaryOperator::LessThan => Op::Compare(CompareOp::Less),
            BinaryOperator::LessEqualThan => Op::Compare(CompareOp::LessOrEqual),
            BinaryOperator::GreaterThan => Op::Compare(CompareOp::Greater),
            BinaryOperator::GreaterEqualThan => Op::Compare(CompareOp::GreaterOrEqual),
            BinaryOperator::Addition => Op::Arith(ArithOp::Add),
            BinaryOperator::Subtraction => Op::Arith(ArithOp::Subtract),
            BinaryOperator::Multiplication => Op::Arith(ArithOp::Multiply),
            BinaryOperator::Division => Op::Arith(ArithOp::Divide),
            BinaryOperator::Remainder => Op::Arith(ArithOp::Remainder),
            BinaryOperator::Exponential => Op::Arith(ArithOp::Exponentiate),
            BinaryOperator::ShiftLeft => Op::Arith(ArithOp::ShiftLeft),
            BinaryOperator::ShiftRight => Op::Arith(ArithOp::ShiftRight),
            BinaryOperator::ShiftRightZeroFill => Op::Arith(ArithOp::ShiftRightUnsigned),
            BinaryOperator::BitwiseOR => Op::Arith(ArithOp::BitOr),
            BinaryOperator::BitwiseXOR => Op::Arith(ArithOp::BitXor),
            BinaryOperator::BitwiseAnd => Op::Arith(ArithOp::BitAnd),
        };
        self.emit(op, &[left, right])
    }

    pub(super) fn assignment(&mut self, it: &'a AssignmentExpression<'a>) -> Value {
        let Some(target) = it.left.as_simple_assignment_target() else {
            let value = self.expression(&it.right);
            self.assign(&it.left, value);
            return value;
        };
        let place = self.place(target);
        // A name in parentheses names no function.
        let name = if target.span().start == it.span.start { self.name_for(place, &it.right) } else { Name::None };
        let store = |this: &mut Self, place: Place<'a>, value| {
            this.at_operator(it.operator.as_str(), it.left.span(), it.right.span());
            this.store(place, value);
            value
        };
        if it.operator.is_assign() {
            let is_resolved = self.is_resolved(place);
            let value = self.named_expression(&it.right, name);
            self.label_assigned(target, &it.right);
            self.at_operator(it.operator.as_str(), it.left.span(), it.right.span());
            if let (Some(is_resolved), Place::Name(name)) = (is_resolved, place) {
                let message = format!("{} is not defined", name.name);
                self.when(is_resolved, false, |this| this.throw_error("throwReferenceError", &message));
            }
            return store(self, place, value);
        }
        self.at_operator(it.operator.as_str(), it.left.span(), it.right.span());
        let place = self.settle(place);
        let old = self.load(place);
        if let Some(operator) = it.operator.to_logical_operator() {
            return self.short_circuit(operator, old, |this| {
                let value = this.named_expression(&it.right, name);
                store(this, place, value)
            });
        }
        let right = self.expression(&it.right);
        self.at(it.right.span());
        let value = it.operator.to_binary_operator().map_or(right, |operator| self.binary(operator, old, right));
        store(self, place, value)
    }

    pub(super) fn update(&mut self, it: &'a UpdateExpression<'a>, gives_old: bool) -> Value {
        let place = self.place(&it.argument);
        let place = self.settle(place);
        let old = self.load(place);
        let old = if gives_old { self.unary(UnaryOp::ToNumeric, old) } else { old };
        let op = if it.operator == UpdateOperator::Increment { UnaryOp::Increment } else { UnaryOp::Decrement };
        let new = self.unary(op, old);
        self.store(place, new);
        if gives_old { old } else { new }
    }
}
