// `DOMException`: an error whose name says what went wrong.

const symbolExceptionName = $privateSymbol("name");
const symbolExceptionMessage = $privateSymbol("message");

/** In the order of their legacy codes, from one. */
const DOM_EXCEPTION_NAMES =
  "IndexSize DOMStringSize HierarchyRequest WrongDocument InvalidCharacter NoDataAllowed NoModificationAllowed" +
  " NotFound NotSupported InUseAttribute InvalidState Syntax InvalidModification Namespace InvalidAccess Validation" +
  " TypeMismatch Security Network Abort URLMismatch QuotaExceeded Timeout InvalidNodeType DataClone";

const DomExceptionPrototype = {
  __proto__: ErrorPrototype,
  get name(): unknown {
    return thisDomException(this)[symbolExceptionName];
  },
  get message(): unknown {
    return thisDomException(this)[symbolExceptionMessage];
  },
  get code(): number {
    const name = thisDomException(this)[symbolExceptionName];
    const names = text_split(DOM_EXCEPTION_NAMES, " ", 25);
    for (let i = 0; i < names.length; i++) if (name === `${names[i]}Error`) return i + 1;
    return 0;
  },
};

const DomExceptionConstructor = $constructor(
  "DOMException",
  0,
  DomExceptionPrototype,
  function (message: unknown, options: unknown): JsObject {
    const prototype = interfacePrototype(new.target, DomExceptionPrototype, "DOMException");
    const text = message === undefined ? "" : toString(message);
    const hasOptions = $isObject(options) && !$isCallable(options);
    const name = hasOptions ? toString(options.name) : options === undefined ? "Error" : toString(options);
    const error = makeDomExceptionWith(prototype, text, name);
    if (hasOptions && "cause" in options) object_append(error, "cause", options.cause, HIDDEN);
    return error;
  },
);
$define(globalObject, { DOMException: DomExceptionConstructor });
$define(DomExceptionPrototype, { [symbolToStringTag]: $readonly("DOMException") });

$define(DomExceptionConstructor, {
  INDEX_SIZE_ERR: $frozen(1),
  DOMSTRING_SIZE_ERR: $frozen(2),
  HIERARCHY_REQUEST_ERR: $frozen(3),
  WRONG_DOCUMENT_ERR: $frozen(4),
  INVALID_CHARACTER_ERR: $frozen(5),
  NO_DATA_ALLOWED_ERR: $frozen(6),
  NO_MODIFICATION_ALLOWED_ERR: $frozen(7),
  NOT_FOUND_ERR: $frozen(8),
  NOT_SUPPORTED_ERR: $frozen(9),
  INUSE_ATTRIBUTE_ERR: $frozen(10),
  INVALID_STATE_ERR: $frozen(11),
  SYNTAX_ERR: $frozen(12),
  INVALID_MODIFICATION_ERR: $frozen(13),
  NAMESPACE_ERR: $frozen(14),
  INVALID_ACCESS_ERR: $frozen(15),
  VALIDATION_ERR: $frozen(16),
  TYPE_MISMATCH_ERR: $frozen(17),
  SECURITY_ERR: $frozen(18),
  NETWORK_ERR: $frozen(19),
  ABORT_ERR: $frozen(20),
  URL_MISMATCH_ERR: $frozen(21),
  QUOTA_EXCEEDED_ERR: $frozen(22),
  TIMEOUT_ERR: $frozen(23),
  INVALID_NODE_TYPE_ERR: $frozen(24),
  DATA_CLONE_ERR: $frozen(25),
});

function makeDomExceptionWith(prototype: JsObject, message: string, name: string): JsObject {
  const error = makeErrorWith(prototype, undefined);
  object_append(error, symbolExceptionName, name, HIDDEN);
  object_append(error, symbolExceptionMessage, message, HIDDEN);
  trace_replace(error, errorSummary(name, message) + trace_lines(error));
  return error;
}

function makeDomException(message: string, name: string): JsObject {
  return makeDomExceptionWith(DomExceptionPrototype, message, name);
}

function isDomException(value: unknown): boolean {
  return value instanceof JsError && object_attributes(value, symbolExceptionName) >= 0;
}

function thisDomException(receiver: unknown): JsObject {
  if (!isDomException(receiver)) throwInvalidThis("DOMException");
  return receiver as JsObject;
}
