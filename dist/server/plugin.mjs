import { createRequire as __createRequire } from 'node:module';
import { fileURLToPath as __fileURLToPath } from 'node:url';
const require = __createRequire(import.meta.url);
const __dirname = __fileURLToPath(new URL('.', import.meta.url));
var __defProp = Object.defineProperty;
var __export = (target2, all) => {
  for (var name in all)
    __defProp(target2, name, { get: all[name], enumerable: true });
};

// server-plugin/accounts/accounts.ts
import path from "node:path";

// shared/errors/message.ts
function msg(strings, ...values) {
  return { template: strings.reduce((start, part, index) => `${start}\${${index - 1}}${part}`), values };
}
var verbatim = (text) => msg`${text}`;
function render(value, dictionary) {
  if (typeof value !== "object") return String(value);
  return dictionary(value.template).replace(
    /\$\{(\d+)\}/g,
    (placeholder, index) => render(value.values[Number(index)] ?? placeholder, dictionary)
  );
}
var ENGLISH = (template) => template;
var usersDictionary = ENGLISH;
var inEnglish = (message) => render(message, ENGLISH);
var translated = (message) => render(message, usersDictionary);

// shared/errors/error-message.ts
var TranslatableError = class extends Error {
  translatable;
  constructor(message, options) {
    super(translated(message), options);
    this.translatable = message;
  }
};

// shared/errors/refusal.ts
var STATUS = {
  invalid: 400,
  "not-found": 404,
  conflict: 409,
  "too-large": 413,
  unreadable: 422,
  unavailable: 503,
  "disk-full": 507
};
var wordingOf = ({ message, translatable }) => translatable ?? verbatim(message);
var Refusal = class _Refusal extends TranslatableError {
  name = "Refusal";
  kind;
  /** For programs: the kind, unless something more exact was given. */
  code;
  details;
  constructor(kind, message, more = {}) {
    super(message);
    this.kind = kind;
    this.code = more.code ?? kind;
    this.details = more.details;
  }
  static fromResponse(status, { error }) {
    const kind = Object.keys(STATUS).find((known) => STATUS[known] === status);
    return new _Refusal(kind ?? "unavailable", wordingOf(error), error);
  }
  get status() {
    return STATUS[this.kind];
  }
  toProblem() {
    return { code: this.code, message: inEnglish(this.translatable), translatable: this.translatable };
  }
  toJSON() {
    return { error: { ...this.toProblem(), details: this.details } };
  }
};

// shared/contract/no-answer.ts
var NO_ANSWER = { unreachable: "unreachable", noRoute: "no-route", signedOut: "signed-out" };
function unreachable(message = msg`The library cannot be reached. Check that SillyTavern is running.`) {
  return new Refusal("unavailable", message, { code: NO_ANSWER.unreachable });
}

// server-plugin/accounts/accounts.ts
var Accounts = class {
  #open;
  #byFolder = /* @__PURE__ */ new Map();
  #isClosed = false;
  constructor(open) {
    this.#open = open;
  }
  of(request) {
    const root2 = request.user?.directories?.root;
    if (!root2) throw new Refusal("invalid", msg`Sign in to SillyTavern first.`, { code: NO_ANSWER.signedOut });
    if (this.#isClosed) throw unreachable(msg`SillyTavern is shutting down.`);
    const folder = path.resolve(root2, "roleforge");
    const account = this.#byFolder.get(folder) ?? this.#open(folder);
    this.#byFolder.set(folder, account);
    return account;
  }
  async close() {
    this.#isClosed = true;
    await Promise.all([...this.#byFolder.values()].map((account) => account.close()));
  }
};

// server-plugin/http/serve.ts
import { pipeline } from "node:stream/promises";

// shared/contract/events.ts
var EVENTS_PATH = "/events";
var HEARTBEAT_MS = 2e4;
var eventFrame = (name, payload) => `event: ${name}
data: ${JSON.stringify(payload)}

`;

// shared/contract/jobs.ts
var MAX_JOB_ID_LENGTH = 200;
var CANCEL_JOB_PATH = "/jobs/:jobId/cancel";
var OUT_OF_MEMORY = "out-of-memory";
var INTERRUPTED = "interrupted";
var UNPARSED_JSON = "application/vnd.roleforge+json";

// node_modules/lodash-es/_freeGlobal.js
var freeGlobal = typeof global == "object" && global && global.Object === Object && global;
var freeGlobal_default = freeGlobal;

// node_modules/lodash-es/_root.js
var freeSelf = typeof self == "object" && self && self.Object === Object && self;
var root = freeGlobal_default || freeSelf || Function("return this")();
var root_default = root;

// node_modules/lodash-es/_Symbol.js
var Symbol2 = root_default.Symbol;
var Symbol_default = Symbol2;

// node_modules/lodash-es/_getRawTag.js
var objectProto = Object.prototype;
var hasOwnProperty = objectProto.hasOwnProperty;
var nativeObjectToString = objectProto.toString;
var symToStringTag = Symbol_default ? Symbol_default.toStringTag : void 0;
function getRawTag(value) {
  var isOwn = hasOwnProperty.call(value, symToStringTag), tag = value[symToStringTag];
  try {
    value[symToStringTag] = void 0;
    var unmasked = true;
  } catch (e) {
  }
  var result = nativeObjectToString.call(value);
  if (unmasked) {
    if (isOwn) {
      value[symToStringTag] = tag;
    } else {
      delete value[symToStringTag];
    }
  }
  return result;
}
var getRawTag_default = getRawTag;

// node_modules/lodash-es/_objectToString.js
var objectProto2 = Object.prototype;
var nativeObjectToString2 = objectProto2.toString;
function objectToString(value) {
  return nativeObjectToString2.call(value);
}
var objectToString_default = objectToString;

// node_modules/lodash-es/_baseGetTag.js
var nullTag = "[object Null]";
var undefinedTag = "[object Undefined]";
var symToStringTag2 = Symbol_default ? Symbol_default.toStringTag : void 0;
function baseGetTag(value) {
  if (value == null) {
    return value === void 0 ? undefinedTag : nullTag;
  }
  return symToStringTag2 && symToStringTag2 in Object(value) ? getRawTag_default(value) : objectToString_default(value);
}
var baseGetTag_default = baseGetTag;

// node_modules/lodash-es/isObjectLike.js
function isObjectLike(value) {
  return value != null && typeof value == "object";
}
var isObjectLike_default = isObjectLike;

// node_modules/lodash-es/isSymbol.js
var symbolTag = "[object Symbol]";
function isSymbol(value) {
  return typeof value == "symbol" || isObjectLike_default(value) && baseGetTag_default(value) == symbolTag;
}
var isSymbol_default = isSymbol;

// node_modules/lodash-es/_arrayMap.js
function arrayMap(array2, iteratee) {
  var index = -1, length = array2 == null ? 0 : array2.length, result = Array(length);
  while (++index < length) {
    result[index] = iteratee(array2[index], index, array2);
  }
  return result;
}
var arrayMap_default = arrayMap;

// node_modules/lodash-es/isArray.js
var isArray = Array.isArray;
var isArray_default = isArray;

// node_modules/lodash-es/_baseToString.js
var INFINITY = 1 / 0;
var symbolProto = Symbol_default ? Symbol_default.prototype : void 0;
var symbolToString = symbolProto ? symbolProto.toString : void 0;
function baseToString(value) {
  if (typeof value == "string") {
    return value;
  }
  if (isArray_default(value)) {
    return arrayMap_default(value, baseToString) + "";
  }
  if (isSymbol_default(value)) {
    return symbolToString ? symbolToString.call(value) : "";
  }
  var result = value + "";
  return result == "0" && 1 / value == -INFINITY ? "-0" : result;
}
var baseToString_default = baseToString;

// node_modules/lodash-es/isObject.js
function isObject(value) {
  var type = typeof value;
  return value != null && (type == "object" || type == "function");
}
var isObject_default = isObject;

// node_modules/lodash-es/identity.js
function identity(value) {
  return value;
}
var identity_default = identity;

// node_modules/lodash-es/isFunction.js
var asyncTag = "[object AsyncFunction]";
var funcTag = "[object Function]";
var genTag = "[object GeneratorFunction]";
var proxyTag = "[object Proxy]";
function isFunction(value) {
  if (!isObject_default(value)) {
    return false;
  }
  var tag = baseGetTag_default(value);
  return tag == funcTag || tag == genTag || tag == asyncTag || tag == proxyTag;
}
var isFunction_default = isFunction;

// node_modules/lodash-es/_coreJsData.js
var coreJsData = root_default["__core-js_shared__"];
var coreJsData_default = coreJsData;

// node_modules/lodash-es/_isMasked.js
var maskSrcKey = (function() {
  var uid2 = /[^.]+$/.exec(coreJsData_default && coreJsData_default.keys && coreJsData_default.keys.IE_PROTO || "");
  return uid2 ? "Symbol(src)_1." + uid2 : "";
})();
function isMasked(func) {
  return !!maskSrcKey && maskSrcKey in func;
}
var isMasked_default = isMasked;

// node_modules/lodash-es/_toSource.js
var funcProto = Function.prototype;
var funcToString = funcProto.toString;
function toSource(func) {
  if (func != null) {
    try {
      return funcToString.call(func);
    } catch (e) {
    }
    try {
      return func + "";
    } catch (e) {
    }
  }
  return "";
}
var toSource_default = toSource;

// node_modules/lodash-es/_baseIsNative.js
var reRegExpChar = /[\\^$.*+?()[\]{}|]/g;
var reIsHostCtor = /^\[object .+?Constructor\]$/;
var funcProto2 = Function.prototype;
var objectProto3 = Object.prototype;
var funcToString2 = funcProto2.toString;
var hasOwnProperty2 = objectProto3.hasOwnProperty;
var reIsNative = RegExp(
  "^" + funcToString2.call(hasOwnProperty2).replace(reRegExpChar, "\\$&").replace(/hasOwnProperty|(function).*?(?=\\\()| for .+?(?=\\\])/g, "$1.*?") + "$"
);
function baseIsNative(value) {
  if (!isObject_default(value) || isMasked_default(value)) {
    return false;
  }
  var pattern = isFunction_default(value) ? reIsNative : reIsHostCtor;
  return pattern.test(toSource_default(value));
}
var baseIsNative_default = baseIsNative;

// node_modules/lodash-es/_getValue.js
function getValue(object2, key) {
  return object2 == null ? void 0 : object2[key];
}
var getValue_default = getValue;

// node_modules/lodash-es/_getNative.js
function getNative(object2, key) {
  var value = getValue_default(object2, key);
  return baseIsNative_default(value) ? value : void 0;
}
var getNative_default = getNative;

// node_modules/lodash-es/_WeakMap.js
var WeakMap = getNative_default(root_default, "WeakMap");
var WeakMap_default = WeakMap;

// node_modules/lodash-es/_baseCreate.js
var objectCreate = Object.create;
var baseCreate = /* @__PURE__ */ (function() {
  function object2() {
  }
  return function(proto) {
    if (!isObject_default(proto)) {
      return {};
    }
    if (objectCreate) {
      return objectCreate(proto);
    }
    object2.prototype = proto;
    var result = new object2();
    object2.prototype = void 0;
    return result;
  };
})();
var baseCreate_default = baseCreate;

// node_modules/lodash-es/_apply.js
function apply(func, thisArg, args) {
  switch (args.length) {
    case 0:
      return func.call(thisArg);
    case 1:
      return func.call(thisArg, args[0]);
    case 2:
      return func.call(thisArg, args[0], args[1]);
    case 3:
      return func.call(thisArg, args[0], args[1], args[2]);
  }
  return func.apply(thisArg, args);
}
var apply_default = apply;

// node_modules/lodash-es/noop.js
function noop() {
}
var noop_default = noop;

// node_modules/lodash-es/_copyArray.js
function copyArray(source2, array2) {
  var index = -1, length = source2.length;
  array2 || (array2 = Array(length));
  while (++index < length) {
    array2[index] = source2[index];
  }
  return array2;
}
var copyArray_default = copyArray;

// node_modules/lodash-es/_shortOut.js
var HOT_COUNT = 800;
var HOT_SPAN = 16;
var nativeNow = Date.now;
function shortOut(func) {
  var count2 = 0, lastCalled = 0;
  return function() {
    var stamp = nativeNow(), remaining = HOT_SPAN - (stamp - lastCalled);
    lastCalled = stamp;
    if (remaining > 0) {
      if (++count2 >= HOT_COUNT) {
        return arguments[0];
      }
    } else {
      count2 = 0;
    }
    return func.apply(void 0, arguments);
  };
}
var shortOut_default = shortOut;

// node_modules/lodash-es/constant.js
function constant(value) {
  return function() {
    return value;
  };
}
var constant_default = constant;

// node_modules/lodash-es/_defineProperty.js
var defineProperty = (function() {
  try {
    var func = getNative_default(Object, "defineProperty");
    func({}, "", {});
    return func;
  } catch (e) {
  }
})();
var defineProperty_default = defineProperty;

// node_modules/lodash-es/_baseSetToString.js
var baseSetToString = !defineProperty_default ? identity_default : function(func, string4) {
  return defineProperty_default(func, "toString", {
    "configurable": true,
    "enumerable": false,
    "value": constant_default(string4),
    "writable": true
  });
};
var baseSetToString_default = baseSetToString;

// node_modules/lodash-es/_setToString.js
var setToString = shortOut_default(baseSetToString_default);
var setToString_default = setToString;

// node_modules/lodash-es/_arrayEach.js
function arrayEach(array2, iteratee) {
  var index = -1, length = array2 == null ? 0 : array2.length;
  while (++index < length) {
    if (iteratee(array2[index], index, array2) === false) {
      break;
    }
  }
  return array2;
}
var arrayEach_default = arrayEach;

// node_modules/lodash-es/_isIndex.js
var MAX_SAFE_INTEGER = 9007199254740991;
var reIsUint = /^(?:0|[1-9]\d*)$/;
function isIndex(value, length) {
  var type = typeof value;
  length = length == null ? MAX_SAFE_INTEGER : length;
  return !!length && (type == "number" || type != "symbol" && reIsUint.test(value)) && (value > -1 && value % 1 == 0 && value < length);
}
var isIndex_default = isIndex;

// node_modules/lodash-es/_baseAssignValue.js
function baseAssignValue(object2, key, value) {
  if (key == "__proto__" && defineProperty_default) {
    defineProperty_default(object2, key, {
      "configurable": true,
      "enumerable": true,
      "value": value,
      "writable": true
    });
  } else {
    object2[key] = value;
  }
}
var baseAssignValue_default = baseAssignValue;

// node_modules/lodash-es/eq.js
function eq(value, other) {
  return value === other || value !== value && other !== other;
}
var eq_default = eq;

// node_modules/lodash-es/_assignValue.js
var objectProto4 = Object.prototype;
var hasOwnProperty3 = objectProto4.hasOwnProperty;
function assignValue(object2, key, value) {
  var objValue = object2[key];
  if (!(hasOwnProperty3.call(object2, key) && eq_default(objValue, value)) || value === void 0 && !(key in object2)) {
    baseAssignValue_default(object2, key, value);
  }
}
var assignValue_default = assignValue;

// node_modules/lodash-es/_copyObject.js
function copyObject(source2, props, object2, customizer) {
  var isNew = !object2;
  object2 || (object2 = {});
  var index = -1, length = props.length;
  while (++index < length) {
    var key = props[index];
    var newValue = customizer ? customizer(object2[key], source2[key], key, object2, source2) : void 0;
    if (newValue === void 0) {
      newValue = source2[key];
    }
    if (isNew) {
      baseAssignValue_default(object2, key, newValue);
    } else {
      assignValue_default(object2, key, newValue);
    }
  }
  return object2;
}
var copyObject_default = copyObject;

// node_modules/lodash-es/_overRest.js
var nativeMax = Math.max;
function overRest(func, start, transform2) {
  start = nativeMax(start === void 0 ? func.length - 1 : start, 0);
  return function() {
    var args = arguments, index = -1, length = nativeMax(args.length - start, 0), array2 = Array(length);
    while (++index < length) {
      array2[index] = args[start + index];
    }
    index = -1;
    var otherArgs = Array(start + 1);
    while (++index < start) {
      otherArgs[index] = args[index];
    }
    otherArgs[start] = transform2(array2);
    return apply_default(func, this, otherArgs);
  };
}
var overRest_default = overRest;

// node_modules/lodash-es/_baseRest.js
function baseRest(func, start) {
  return setToString_default(overRest_default(func, start, identity_default), func + "");
}
var baseRest_default = baseRest;

// node_modules/lodash-es/isLength.js
var MAX_SAFE_INTEGER2 = 9007199254740991;
function isLength(value) {
  return typeof value == "number" && value > -1 && value % 1 == 0 && value <= MAX_SAFE_INTEGER2;
}
var isLength_default = isLength;

// node_modules/lodash-es/isArrayLike.js
function isArrayLike(value) {
  return value != null && isLength_default(value.length) && !isFunction_default(value);
}
var isArrayLike_default = isArrayLike;

// node_modules/lodash-es/_isIterateeCall.js
function isIterateeCall(value, index, object2) {
  if (!isObject_default(object2)) {
    return false;
  }
  var type = typeof index;
  if (type == "number" ? isArrayLike_default(object2) && isIndex_default(index, object2.length) : type == "string" && index in object2) {
    return eq_default(object2[index], value);
  }
  return false;
}
var isIterateeCall_default = isIterateeCall;

// node_modules/lodash-es/_isPrototype.js
var objectProto5 = Object.prototype;
function isPrototype(value) {
  var Ctor = value && value.constructor, proto = typeof Ctor == "function" && Ctor.prototype || objectProto5;
  return value === proto;
}
var isPrototype_default = isPrototype;

// node_modules/lodash-es/_baseTimes.js
function baseTimes(n, iteratee) {
  var index = -1, result = Array(n);
  while (++index < n) {
    result[index] = iteratee(index);
  }
  return result;
}
var baseTimes_default = baseTimes;

// node_modules/lodash-es/_baseIsArguments.js
var argsTag = "[object Arguments]";
function baseIsArguments(value) {
  return isObjectLike_default(value) && baseGetTag_default(value) == argsTag;
}
var baseIsArguments_default = baseIsArguments;

// node_modules/lodash-es/isArguments.js
var objectProto6 = Object.prototype;
var hasOwnProperty4 = objectProto6.hasOwnProperty;
var propertyIsEnumerable = objectProto6.propertyIsEnumerable;
var isArguments = baseIsArguments_default(/* @__PURE__ */ (function() {
  return arguments;
})()) ? baseIsArguments_default : function(value) {
  return isObjectLike_default(value) && hasOwnProperty4.call(value, "callee") && !propertyIsEnumerable.call(value, "callee");
};
var isArguments_default = isArguments;

// node_modules/lodash-es/stubFalse.js
function stubFalse() {
  return false;
}
var stubFalse_default = stubFalse;

// node_modules/lodash-es/isBuffer.js
var freeExports = typeof exports == "object" && exports && !exports.nodeType && exports;
var freeModule = freeExports && typeof module == "object" && module && !module.nodeType && module;
var moduleExports = freeModule && freeModule.exports === freeExports;
var Buffer2 = moduleExports ? root_default.Buffer : void 0;
var nativeIsBuffer = Buffer2 ? Buffer2.isBuffer : void 0;
var isBuffer = nativeIsBuffer || stubFalse_default;
var isBuffer_default = isBuffer;

// node_modules/lodash-es/_baseIsTypedArray.js
var argsTag2 = "[object Arguments]";
var arrayTag = "[object Array]";
var boolTag = "[object Boolean]";
var dateTag = "[object Date]";
var errorTag = "[object Error]";
var funcTag2 = "[object Function]";
var mapTag = "[object Map]";
var numberTag = "[object Number]";
var objectTag = "[object Object]";
var regexpTag = "[object RegExp]";
var setTag = "[object Set]";
var stringTag = "[object String]";
var weakMapTag = "[object WeakMap]";
var arrayBufferTag = "[object ArrayBuffer]";
var dataViewTag = "[object DataView]";
var float32Tag = "[object Float32Array]";
var float64Tag = "[object Float64Array]";
var int8Tag = "[object Int8Array]";
var int16Tag = "[object Int16Array]";
var int32Tag = "[object Int32Array]";
var uint8Tag = "[object Uint8Array]";
var uint8ClampedTag = "[object Uint8ClampedArray]";
var uint16Tag = "[object Uint16Array]";
var uint32Tag = "[object Uint32Array]";
var typedArrayTags = {};
typedArrayTags[float32Tag] = typedArrayTags[float64Tag] = typedArrayTags[int8Tag] = typedArrayTags[int16Tag] = typedArrayTags[int32Tag] = typedArrayTags[uint8Tag] = typedArrayTags[uint8ClampedTag] = typedArrayTags[uint16Tag] = typedArrayTags[uint32Tag] = true;
typedArrayTags[argsTag2] = typedArrayTags[arrayTag] = typedArrayTags[arrayBufferTag] = typedArrayTags[boolTag] = typedArrayTags[dataViewTag] = typedArrayTags[dateTag] = typedArrayTags[errorTag] = typedArrayTags[funcTag2] = typedArrayTags[mapTag] = typedArrayTags[numberTag] = typedArrayTags[objectTag] = typedArrayTags[regexpTag] = typedArrayTags[setTag] = typedArrayTags[stringTag] = typedArrayTags[weakMapTag] = false;
function baseIsTypedArray(value) {
  return isObjectLike_default(value) && isLength_default(value.length) && !!typedArrayTags[baseGetTag_default(value)];
}
var baseIsTypedArray_default = baseIsTypedArray;

// node_modules/lodash-es/_baseUnary.js
function baseUnary(func) {
  return function(value) {
    return func(value);
  };
}
var baseUnary_default = baseUnary;

// node_modules/lodash-es/_nodeUtil.js
var freeExports2 = typeof exports == "object" && exports && !exports.nodeType && exports;
var freeModule2 = freeExports2 && typeof module == "object" && module && !module.nodeType && module;
var moduleExports2 = freeModule2 && freeModule2.exports === freeExports2;
var freeProcess = moduleExports2 && freeGlobal_default.process;
var nodeUtil = (function() {
  try {
    var types = freeModule2 && freeModule2.require && freeModule2.require("util").types;
    if (types) {
      return types;
    }
    return freeProcess && freeProcess.binding && freeProcess.binding("util");
  } catch (e) {
  }
})();
var nodeUtil_default = nodeUtil;

// node_modules/lodash-es/isTypedArray.js
var nodeIsTypedArray = nodeUtil_default && nodeUtil_default.isTypedArray;
var isTypedArray = nodeIsTypedArray ? baseUnary_default(nodeIsTypedArray) : baseIsTypedArray_default;
var isTypedArray_default = isTypedArray;

// node_modules/lodash-es/_arrayLikeKeys.js
var objectProto7 = Object.prototype;
var hasOwnProperty5 = objectProto7.hasOwnProperty;
function arrayLikeKeys(value, inherited) {
  var isArr = isArray_default(value), isArg = !isArr && isArguments_default(value), isBuff = !isArr && !isArg && isBuffer_default(value), isType = !isArr && !isArg && !isBuff && isTypedArray_default(value), skipIndexes = isArr || isArg || isBuff || isType, result = skipIndexes ? baseTimes_default(value.length, String) : [], length = result.length;
  for (var key in value) {
    if ((inherited || hasOwnProperty5.call(value, key)) && !(skipIndexes && // Safari 9 has enumerable `arguments.length` in strict mode.
    (key == "length" || // Node.js 0.10 has enumerable non-index properties on buffers.
    isBuff && (key == "offset" || key == "parent") || // PhantomJS 2 has enumerable non-index properties on typed arrays.
    isType && (key == "buffer" || key == "byteLength" || key == "byteOffset") || // Skip index properties.
    isIndex_default(key, length)))) {
      result.push(key);
    }
  }
  return result;
}
var arrayLikeKeys_default = arrayLikeKeys;

// node_modules/lodash-es/_overArg.js
function overArg(func, transform2) {
  return function(arg) {
    return func(transform2(arg));
  };
}
var overArg_default = overArg;

// node_modules/lodash-es/_nativeKeys.js
var nativeKeys = overArg_default(Object.keys, Object);
var nativeKeys_default = nativeKeys;

// node_modules/lodash-es/_baseKeys.js
var objectProto8 = Object.prototype;
var hasOwnProperty6 = objectProto8.hasOwnProperty;
function baseKeys(object2) {
  if (!isPrototype_default(object2)) {
    return nativeKeys_default(object2);
  }
  var result = [];
  for (var key in Object(object2)) {
    if (hasOwnProperty6.call(object2, key) && key != "constructor") {
      result.push(key);
    }
  }
  return result;
}
var baseKeys_default = baseKeys;

// node_modules/lodash-es/keys.js
function keys(object2) {
  return isArrayLike_default(object2) ? arrayLikeKeys_default(object2) : baseKeys_default(object2);
}
var keys_default = keys;

// node_modules/lodash-es/_nativeKeysIn.js
function nativeKeysIn(object2) {
  var result = [];
  if (object2 != null) {
    for (var key in Object(object2)) {
      result.push(key);
    }
  }
  return result;
}
var nativeKeysIn_default = nativeKeysIn;

// node_modules/lodash-es/_baseKeysIn.js
var objectProto9 = Object.prototype;
var hasOwnProperty7 = objectProto9.hasOwnProperty;
function baseKeysIn(object2) {
  if (!isObject_default(object2)) {
    return nativeKeysIn_default(object2);
  }
  var isProto = isPrototype_default(object2), result = [];
  for (var key in object2) {
    if (!(key == "constructor" && (isProto || !hasOwnProperty7.call(object2, key)))) {
      result.push(key);
    }
  }
  return result;
}
var baseKeysIn_default = baseKeysIn;

// node_modules/lodash-es/keysIn.js
function keysIn(object2) {
  return isArrayLike_default(object2) ? arrayLikeKeys_default(object2, true) : baseKeysIn_default(object2);
}
var keysIn_default = keysIn;

// node_modules/lodash-es/_isKey.js
var reIsDeepProp = /\.|\[(?:[^[\]]*|(["'])(?:(?!\1)[^\\]|\\.)*?\1)\]/;
var reIsPlainProp = /^\w*$/;
function isKey(value, object2) {
  if (isArray_default(value)) {
    return false;
  }
  var type = typeof value;
  if (type == "number" || type == "symbol" || type == "boolean" || value == null || isSymbol_default(value)) {
    return true;
  }
  return reIsPlainProp.test(value) || !reIsDeepProp.test(value) || object2 != null && value in Object(object2);
}
var isKey_default = isKey;

// node_modules/lodash-es/_nativeCreate.js
var nativeCreate = getNative_default(Object, "create");
var nativeCreate_default = nativeCreate;

// node_modules/lodash-es/_hashClear.js
function hashClear() {
  this.__data__ = nativeCreate_default ? nativeCreate_default(null) : {};
  this.size = 0;
}
var hashClear_default = hashClear;

// node_modules/lodash-es/_hashDelete.js
function hashDelete(key) {
  var result = this.has(key) && delete this.__data__[key];
  this.size -= result ? 1 : 0;
  return result;
}
var hashDelete_default = hashDelete;

// node_modules/lodash-es/_hashGet.js
var HASH_UNDEFINED = "__lodash_hash_undefined__";
var objectProto10 = Object.prototype;
var hasOwnProperty8 = objectProto10.hasOwnProperty;
function hashGet(key) {
  var data = this.__data__;
  if (nativeCreate_default) {
    var result = data[key];
    return result === HASH_UNDEFINED ? void 0 : result;
  }
  return hasOwnProperty8.call(data, key) ? data[key] : void 0;
}
var hashGet_default = hashGet;

// node_modules/lodash-es/_hashHas.js
var objectProto11 = Object.prototype;
var hasOwnProperty9 = objectProto11.hasOwnProperty;
function hashHas(key) {
  var data = this.__data__;
  return nativeCreate_default ? data[key] !== void 0 : hasOwnProperty9.call(data, key);
}
var hashHas_default = hashHas;

// node_modules/lodash-es/_hashSet.js
var HASH_UNDEFINED2 = "__lodash_hash_undefined__";
function hashSet(key, value) {
  var data = this.__data__;
  this.size += this.has(key) ? 0 : 1;
  data[key] = nativeCreate_default && value === void 0 ? HASH_UNDEFINED2 : value;
  return this;
}
var hashSet_default = hashSet;

// node_modules/lodash-es/_Hash.js
function Hash(entries) {
  var index = -1, length = entries == null ? 0 : entries.length;
  this.clear();
  while (++index < length) {
    var entry = entries[index];
    this.set(entry[0], entry[1]);
  }
}
Hash.prototype.clear = hashClear_default;
Hash.prototype["delete"] = hashDelete_default;
Hash.prototype.get = hashGet_default;
Hash.prototype.has = hashHas_default;
Hash.prototype.set = hashSet_default;
var Hash_default = Hash;

// node_modules/lodash-es/_listCacheClear.js
function listCacheClear() {
  this.__data__ = [];
  this.size = 0;
}
var listCacheClear_default = listCacheClear;

// node_modules/lodash-es/_assocIndexOf.js
function assocIndexOf(array2, key) {
  var length = array2.length;
  while (length--) {
    if (eq_default(array2[length][0], key)) {
      return length;
    }
  }
  return -1;
}
var assocIndexOf_default = assocIndexOf;

// node_modules/lodash-es/_listCacheDelete.js
var arrayProto = Array.prototype;
var splice = arrayProto.splice;
function listCacheDelete(key) {
  var data = this.__data__, index = assocIndexOf_default(data, key);
  if (index < 0) {
    return false;
  }
  var lastIndex = data.length - 1;
  if (index == lastIndex) {
    data.pop();
  } else {
    splice.call(data, index, 1);
  }
  --this.size;
  return true;
}
var listCacheDelete_default = listCacheDelete;

// node_modules/lodash-es/_listCacheGet.js
function listCacheGet(key) {
  var data = this.__data__, index = assocIndexOf_default(data, key);
  return index < 0 ? void 0 : data[index][1];
}
var listCacheGet_default = listCacheGet;

// node_modules/lodash-es/_listCacheHas.js
function listCacheHas(key) {
  return assocIndexOf_default(this.__data__, key) > -1;
}
var listCacheHas_default = listCacheHas;

// node_modules/lodash-es/_listCacheSet.js
function listCacheSet(key, value) {
  var data = this.__data__, index = assocIndexOf_default(data, key);
  if (index < 0) {
    ++this.size;
    data.push([key, value]);
  } else {
    data[index][1] = value;
  }
  return this;
}
var listCacheSet_default = listCacheSet;

// node_modules/lodash-es/_ListCache.js
function ListCache(entries) {
  var index = -1, length = entries == null ? 0 : entries.length;
  this.clear();
  while (++index < length) {
    var entry = entries[index];
    this.set(entry[0], entry[1]);
  }
}
ListCache.prototype.clear = listCacheClear_default;
ListCache.prototype["delete"] = listCacheDelete_default;
ListCache.prototype.get = listCacheGet_default;
ListCache.prototype.has = listCacheHas_default;
ListCache.prototype.set = listCacheSet_default;
var ListCache_default = ListCache;

// node_modules/lodash-es/_Map.js
var Map2 = getNative_default(root_default, "Map");
var Map_default = Map2;

// node_modules/lodash-es/_mapCacheClear.js
function mapCacheClear() {
  this.size = 0;
  this.__data__ = {
    "hash": new Hash_default(),
    "map": new (Map_default || ListCache_default)(),
    "string": new Hash_default()
  };
}
var mapCacheClear_default = mapCacheClear;

// node_modules/lodash-es/_isKeyable.js
function isKeyable(value) {
  var type = typeof value;
  return type == "string" || type == "number" || type == "symbol" || type == "boolean" ? value !== "__proto__" : value === null;
}
var isKeyable_default = isKeyable;

// node_modules/lodash-es/_getMapData.js
function getMapData(map, key) {
  var data = map.__data__;
  return isKeyable_default(key) ? data[typeof key == "string" ? "string" : "hash"] : data.map;
}
var getMapData_default = getMapData;

// node_modules/lodash-es/_mapCacheDelete.js
function mapCacheDelete(key) {
  var result = getMapData_default(this, key)["delete"](key);
  this.size -= result ? 1 : 0;
  return result;
}
var mapCacheDelete_default = mapCacheDelete;

// node_modules/lodash-es/_mapCacheGet.js
function mapCacheGet(key) {
  return getMapData_default(this, key).get(key);
}
var mapCacheGet_default = mapCacheGet;

// node_modules/lodash-es/_mapCacheHas.js
function mapCacheHas(key) {
  return getMapData_default(this, key).has(key);
}
var mapCacheHas_default = mapCacheHas;

// node_modules/lodash-es/_mapCacheSet.js
function mapCacheSet(key, value) {
  var data = getMapData_default(this, key), size = data.size;
  data.set(key, value);
  this.size += data.size == size ? 0 : 1;
  return this;
}
var mapCacheSet_default = mapCacheSet;

// node_modules/lodash-es/_MapCache.js
function MapCache(entries) {
  var index = -1, length = entries == null ? 0 : entries.length;
  this.clear();
  while (++index < length) {
    var entry = entries[index];
    this.set(entry[0], entry[1]);
  }
}
MapCache.prototype.clear = mapCacheClear_default;
MapCache.prototype["delete"] = mapCacheDelete_default;
MapCache.prototype.get = mapCacheGet_default;
MapCache.prototype.has = mapCacheHas_default;
MapCache.prototype.set = mapCacheSet_default;
var MapCache_default = MapCache;

// node_modules/lodash-es/memoize.js
var FUNC_ERROR_TEXT = "Expected a function";
function memoize(func, resolver) {
  if (typeof func != "function" || resolver != null && typeof resolver != "function") {
    throw new TypeError(FUNC_ERROR_TEXT);
  }
  var memoized = function() {
    var args = arguments, key = resolver ? resolver.apply(this, args) : args[0], cache = memoized.cache;
    if (cache.has(key)) {
      return cache.get(key);
    }
    var result = func.apply(this, args);
    memoized.cache = cache.set(key, result) || cache;
    return result;
  };
  memoized.cache = new (memoize.Cache || MapCache_default)();
  return memoized;
}
memoize.Cache = MapCache_default;
var memoize_default = memoize;

// node_modules/lodash-es/_memoizeCapped.js
var MAX_MEMOIZE_SIZE = 500;
function memoizeCapped(func) {
  var result = memoize_default(func, function(key) {
    if (cache.size === MAX_MEMOIZE_SIZE) {
      cache.clear();
    }
    return key;
  });
  var cache = result.cache;
  return result;
}
var memoizeCapped_default = memoizeCapped;

// node_modules/lodash-es/_stringToPath.js
var rePropName = /[^.[\]]+|\[(?:(-?\d+(?:\.\d+)?)|(["'])((?:(?!\2)[^\\]|\\.)*?)\2)\]|(?=(?:\.|\[\])(?:\.|\[\]|$))/g;
var reEscapeChar = /\\(\\)?/g;
var stringToPath = memoizeCapped_default(function(string4) {
  var result = [];
  if (string4.charCodeAt(0) === 46) {
    result.push("");
  }
  string4.replace(rePropName, function(match, number4, quote, subString) {
    result.push(quote ? subString.replace(reEscapeChar, "$1") : number4 || match);
  });
  return result;
});
var stringToPath_default = stringToPath;

// node_modules/lodash-es/toString.js
function toString(value) {
  return value == null ? "" : baseToString_default(value);
}
var toString_default = toString;

// node_modules/lodash-es/_castPath.js
function castPath(value, object2) {
  if (isArray_default(value)) {
    return value;
  }
  return isKey_default(value, object2) ? [value] : stringToPath_default(toString_default(value));
}
var castPath_default = castPath;

// node_modules/lodash-es/_toKey.js
var INFINITY2 = 1 / 0;
function toKey(value) {
  if (typeof value == "string" || isSymbol_default(value)) {
    return value;
  }
  var result = value + "";
  return result == "0" && 1 / value == -INFINITY2 ? "-0" : result;
}
var toKey_default = toKey;

// node_modules/lodash-es/_baseGet.js
function baseGet(object2, path2) {
  path2 = castPath_default(path2, object2);
  var index = 0, length = path2.length;
  while (object2 != null && index < length) {
    object2 = object2[toKey_default(path2[index++])];
  }
  return index && index == length ? object2 : void 0;
}
var baseGet_default = baseGet;

// node_modules/lodash-es/get.js
function get(object2, path2, defaultValue) {
  var result = object2 == null ? void 0 : baseGet_default(object2, path2);
  return result === void 0 ? defaultValue : result;
}
var get_default = get;

// node_modules/lodash-es/_arrayPush.js
function arrayPush(array2, values) {
  var index = -1, length = values.length, offset = array2.length;
  while (++index < length) {
    array2[offset + index] = values[index];
  }
  return array2;
}
var arrayPush_default = arrayPush;

// node_modules/lodash-es/_isFlattenable.js
var spreadableSymbol = Symbol_default ? Symbol_default.isConcatSpreadable : void 0;
function isFlattenable(value) {
  return isArray_default(value) || isArguments_default(value) || !!(spreadableSymbol && value && value[spreadableSymbol]);
}
var isFlattenable_default = isFlattenable;

// node_modules/lodash-es/_baseFlatten.js
function baseFlatten(array2, depth, predicate, isStrict, result) {
  var index = -1, length = array2.length;
  predicate || (predicate = isFlattenable_default);
  result || (result = []);
  while (++index < length) {
    var value = array2[index];
    if (depth > 0 && predicate(value)) {
      if (depth > 1) {
        baseFlatten(value, depth - 1, predicate, isStrict, result);
      } else {
        arrayPush_default(result, value);
      }
    } else if (!isStrict) {
      result[result.length] = value;
    }
  }
  return result;
}
var baseFlatten_default = baseFlatten;

// node_modules/lodash-es/flatten.js
function flatten(array2) {
  var length = array2 == null ? 0 : array2.length;
  return length ? baseFlatten_default(array2, 1) : [];
}
var flatten_default = flatten;

// node_modules/lodash-es/_flatRest.js
function flatRest(func) {
  return setToString_default(overRest_default(func, void 0, flatten_default), func + "");
}
var flatRest_default = flatRest;

// node_modules/lodash-es/_getPrototype.js
var getPrototype = overArg_default(Object.getPrototypeOf, Object);
var getPrototype_default = getPrototype;

// node_modules/lodash-es/isPlainObject.js
var objectTag2 = "[object Object]";
var funcProto3 = Function.prototype;
var objectProto12 = Object.prototype;
var funcToString3 = funcProto3.toString;
var hasOwnProperty10 = objectProto12.hasOwnProperty;
var objectCtorString = funcToString3.call(Object);
function isPlainObject(value) {
  if (!isObjectLike_default(value) || baseGetTag_default(value) != objectTag2) {
    return false;
  }
  var proto = getPrototype_default(value);
  if (proto === null) {
    return true;
  }
  var Ctor = hasOwnProperty10.call(proto, "constructor") && proto.constructor;
  return typeof Ctor == "function" && Ctor instanceof Ctor && funcToString3.call(Ctor) == objectCtorString;
}
var isPlainObject_default = isPlainObject;

// node_modules/lodash-es/_baseSlice.js
function baseSlice(array2, start, end) {
  var index = -1, length = array2.length;
  if (start < 0) {
    start = -start > length ? 0 : length + start;
  }
  end = end > length ? length : end;
  if (end < 0) {
    end += length;
  }
  length = start > end ? 0 : end - start >>> 0;
  start >>>= 0;
  var result = Array(length);
  while (++index < length) {
    result[index] = array2[index + start];
  }
  return result;
}
var baseSlice_default = baseSlice;

// node_modules/lodash-es/_stackClear.js
function stackClear() {
  this.__data__ = new ListCache_default();
  this.size = 0;
}
var stackClear_default = stackClear;

// node_modules/lodash-es/_stackDelete.js
function stackDelete(key) {
  var data = this.__data__, result = data["delete"](key);
  this.size = data.size;
  return result;
}
var stackDelete_default = stackDelete;

// node_modules/lodash-es/_stackGet.js
function stackGet(key) {
  return this.__data__.get(key);
}
var stackGet_default = stackGet;

// node_modules/lodash-es/_stackHas.js
function stackHas(key) {
  return this.__data__.has(key);
}
var stackHas_default = stackHas;

// node_modules/lodash-es/_stackSet.js
var LARGE_ARRAY_SIZE = 200;
function stackSet(key, value) {
  var data = this.__data__;
  if (data instanceof ListCache_default) {
    var pairs = data.__data__;
    if (!Map_default || pairs.length < LARGE_ARRAY_SIZE - 1) {
      pairs.push([key, value]);
      this.size = ++data.size;
      return this;
    }
    data = this.__data__ = new MapCache_default(pairs);
  }
  data.set(key, value);
  this.size = data.size;
  return this;
}
var stackSet_default = stackSet;

// node_modules/lodash-es/_Stack.js
function Stack(entries) {
  var data = this.__data__ = new ListCache_default(entries);
  this.size = data.size;
}
Stack.prototype.clear = stackClear_default;
Stack.prototype["delete"] = stackDelete_default;
Stack.prototype.get = stackGet_default;
Stack.prototype.has = stackHas_default;
Stack.prototype.set = stackSet_default;
var Stack_default = Stack;

// node_modules/lodash-es/_baseAssign.js
function baseAssign(object2, source2) {
  return object2 && copyObject_default(source2, keys_default(source2), object2);
}
var baseAssign_default = baseAssign;

// node_modules/lodash-es/_baseAssignIn.js
function baseAssignIn(object2, source2) {
  return object2 && copyObject_default(source2, keysIn_default(source2), object2);
}
var baseAssignIn_default = baseAssignIn;

// node_modules/lodash-es/_cloneBuffer.js
var freeExports3 = typeof exports == "object" && exports && !exports.nodeType && exports;
var freeModule3 = freeExports3 && typeof module == "object" && module && !module.nodeType && module;
var moduleExports3 = freeModule3 && freeModule3.exports === freeExports3;
var Buffer3 = moduleExports3 ? root_default.Buffer : void 0;
var allocUnsafe = Buffer3 ? Buffer3.allocUnsafe : void 0;
function cloneBuffer(buffer, isDeep) {
  if (isDeep) {
    return buffer.slice();
  }
  var length = buffer.length, result = allocUnsafe ? allocUnsafe(length) : new buffer.constructor(length);
  buffer.copy(result);
  return result;
}
var cloneBuffer_default = cloneBuffer;

// node_modules/lodash-es/_arrayFilter.js
function arrayFilter(array2, predicate) {
  var index = -1, length = array2 == null ? 0 : array2.length, resIndex = 0, result = [];
  while (++index < length) {
    var value = array2[index];
    if (predicate(value, index, array2)) {
      result[resIndex++] = value;
    }
  }
  return result;
}
var arrayFilter_default = arrayFilter;

// node_modules/lodash-es/stubArray.js
function stubArray() {
  return [];
}
var stubArray_default = stubArray;

// node_modules/lodash-es/_getSymbols.js
var objectProto13 = Object.prototype;
var propertyIsEnumerable2 = objectProto13.propertyIsEnumerable;
var nativeGetSymbols = Object.getOwnPropertySymbols;
var getSymbols = !nativeGetSymbols ? stubArray_default : function(object2) {
  if (object2 == null) {
    return [];
  }
  object2 = Object(object2);
  return arrayFilter_default(nativeGetSymbols(object2), function(symbol) {
    return propertyIsEnumerable2.call(object2, symbol);
  });
};
var getSymbols_default = getSymbols;

// node_modules/lodash-es/_copySymbols.js
function copySymbols(source2, object2) {
  return copyObject_default(source2, getSymbols_default(source2), object2);
}
var copySymbols_default = copySymbols;

// node_modules/lodash-es/_getSymbolsIn.js
var nativeGetSymbols2 = Object.getOwnPropertySymbols;
var getSymbolsIn = !nativeGetSymbols2 ? stubArray_default : function(object2) {
  var result = [];
  while (object2) {
    arrayPush_default(result, getSymbols_default(object2));
    object2 = getPrototype_default(object2);
  }
  return result;
};
var getSymbolsIn_default = getSymbolsIn;

// node_modules/lodash-es/_copySymbolsIn.js
function copySymbolsIn(source2, object2) {
  return copyObject_default(source2, getSymbolsIn_default(source2), object2);
}
var copySymbolsIn_default = copySymbolsIn;

// node_modules/lodash-es/_baseGetAllKeys.js
function baseGetAllKeys(object2, keysFunc, symbolsFunc) {
  var result = keysFunc(object2);
  return isArray_default(object2) ? result : arrayPush_default(result, symbolsFunc(object2));
}
var baseGetAllKeys_default = baseGetAllKeys;

// node_modules/lodash-es/_getAllKeys.js
function getAllKeys(object2) {
  return baseGetAllKeys_default(object2, keys_default, getSymbols_default);
}
var getAllKeys_default = getAllKeys;

// node_modules/lodash-es/_getAllKeysIn.js
function getAllKeysIn(object2) {
  return baseGetAllKeys_default(object2, keysIn_default, getSymbolsIn_default);
}
var getAllKeysIn_default = getAllKeysIn;

// node_modules/lodash-es/_DataView.js
var DataView = getNative_default(root_default, "DataView");
var DataView_default = DataView;

// node_modules/lodash-es/_Promise.js
var Promise2 = getNative_default(root_default, "Promise");
var Promise_default = Promise2;

// node_modules/lodash-es/_Set.js
var Set2 = getNative_default(root_default, "Set");
var Set_default = Set2;

// node_modules/lodash-es/_getTag.js
var mapTag2 = "[object Map]";
var objectTag3 = "[object Object]";
var promiseTag = "[object Promise]";
var setTag2 = "[object Set]";
var weakMapTag2 = "[object WeakMap]";
var dataViewTag2 = "[object DataView]";
var dataViewCtorString = toSource_default(DataView_default);
var mapCtorString = toSource_default(Map_default);
var promiseCtorString = toSource_default(Promise_default);
var setCtorString = toSource_default(Set_default);
var weakMapCtorString = toSource_default(WeakMap_default);
var getTag = baseGetTag_default;
if (DataView_default && getTag(new DataView_default(new ArrayBuffer(1))) != dataViewTag2 || Map_default && getTag(new Map_default()) != mapTag2 || Promise_default && getTag(Promise_default.resolve()) != promiseTag || Set_default && getTag(new Set_default()) != setTag2 || WeakMap_default && getTag(new WeakMap_default()) != weakMapTag2) {
  getTag = function(value) {
    var result = baseGetTag_default(value), Ctor = result == objectTag3 ? value.constructor : void 0, ctorString = Ctor ? toSource_default(Ctor) : "";
    if (ctorString) {
      switch (ctorString) {
        case dataViewCtorString:
          return dataViewTag2;
        case mapCtorString:
          return mapTag2;
        case promiseCtorString:
          return promiseTag;
        case setCtorString:
          return setTag2;
        case weakMapCtorString:
          return weakMapTag2;
      }
    }
    return result;
  };
}
var getTag_default = getTag;

// node_modules/lodash-es/_initCloneArray.js
var objectProto14 = Object.prototype;
var hasOwnProperty11 = objectProto14.hasOwnProperty;
function initCloneArray(array2) {
  var length = array2.length, result = new array2.constructor(length);
  if (length && typeof array2[0] == "string" && hasOwnProperty11.call(array2, "index")) {
    result.index = array2.index;
    result.input = array2.input;
  }
  return result;
}
var initCloneArray_default = initCloneArray;

// node_modules/lodash-es/_Uint8Array.js
var Uint8Array2 = root_default.Uint8Array;
var Uint8Array_default = Uint8Array2;

// node_modules/lodash-es/_cloneArrayBuffer.js
function cloneArrayBuffer(arrayBuffer) {
  var result = new arrayBuffer.constructor(arrayBuffer.byteLength);
  new Uint8Array_default(result).set(new Uint8Array_default(arrayBuffer));
  return result;
}
var cloneArrayBuffer_default = cloneArrayBuffer;

// node_modules/lodash-es/_cloneDataView.js
function cloneDataView(dataView, isDeep) {
  var buffer = isDeep ? cloneArrayBuffer_default(dataView.buffer) : dataView.buffer;
  return new dataView.constructor(buffer, dataView.byteOffset, dataView.byteLength);
}
var cloneDataView_default = cloneDataView;

// node_modules/lodash-es/_cloneRegExp.js
var reFlags = /\w*$/;
function cloneRegExp(regexp) {
  var result = new regexp.constructor(regexp.source, reFlags.exec(regexp));
  result.lastIndex = regexp.lastIndex;
  return result;
}
var cloneRegExp_default = cloneRegExp;

// node_modules/lodash-es/_cloneSymbol.js
var symbolProto2 = Symbol_default ? Symbol_default.prototype : void 0;
var symbolValueOf = symbolProto2 ? symbolProto2.valueOf : void 0;
function cloneSymbol(symbol) {
  return symbolValueOf ? Object(symbolValueOf.call(symbol)) : {};
}
var cloneSymbol_default = cloneSymbol;

// node_modules/lodash-es/_cloneTypedArray.js
function cloneTypedArray(typedArray, isDeep) {
  var buffer = isDeep ? cloneArrayBuffer_default(typedArray.buffer) : typedArray.buffer;
  return new typedArray.constructor(buffer, typedArray.byteOffset, typedArray.length);
}
var cloneTypedArray_default = cloneTypedArray;

// node_modules/lodash-es/_initCloneByTag.js
var boolTag2 = "[object Boolean]";
var dateTag2 = "[object Date]";
var mapTag3 = "[object Map]";
var numberTag2 = "[object Number]";
var regexpTag2 = "[object RegExp]";
var setTag3 = "[object Set]";
var stringTag2 = "[object String]";
var symbolTag2 = "[object Symbol]";
var arrayBufferTag2 = "[object ArrayBuffer]";
var dataViewTag3 = "[object DataView]";
var float32Tag2 = "[object Float32Array]";
var float64Tag2 = "[object Float64Array]";
var int8Tag2 = "[object Int8Array]";
var int16Tag2 = "[object Int16Array]";
var int32Tag2 = "[object Int32Array]";
var uint8Tag2 = "[object Uint8Array]";
var uint8ClampedTag2 = "[object Uint8ClampedArray]";
var uint16Tag2 = "[object Uint16Array]";
var uint32Tag2 = "[object Uint32Array]";
function initCloneByTag(object2, tag, isDeep) {
  var Ctor = object2.constructor;
  switch (tag) {
    case arrayBufferTag2:
      return cloneArrayBuffer_default(object2);
    case boolTag2:
    case dateTag2:
      return new Ctor(+object2);
    case dataViewTag3:
      return cloneDataView_default(object2, isDeep);
    case float32Tag2:
    case float64Tag2:
    case int8Tag2:
    case int16Tag2:
    case int32Tag2:
    case uint8Tag2:
    case uint8ClampedTag2:
    case uint16Tag2:
    case uint32Tag2:
      return cloneTypedArray_default(object2, isDeep);
    case mapTag3:
      return new Ctor();
    case numberTag2:
    case stringTag2:
      return new Ctor(object2);
    case regexpTag2:
      return cloneRegExp_default(object2);
    case setTag3:
      return new Ctor();
    case symbolTag2:
      return cloneSymbol_default(object2);
  }
}
var initCloneByTag_default = initCloneByTag;

// node_modules/lodash-es/_initCloneObject.js
function initCloneObject(object2) {
  return typeof object2.constructor == "function" && !isPrototype_default(object2) ? baseCreate_default(getPrototype_default(object2)) : {};
}
var initCloneObject_default = initCloneObject;

// node_modules/lodash-es/_baseIsMap.js
var mapTag4 = "[object Map]";
function baseIsMap(value) {
  return isObjectLike_default(value) && getTag_default(value) == mapTag4;
}
var baseIsMap_default = baseIsMap;

// node_modules/lodash-es/isMap.js
var nodeIsMap = nodeUtil_default && nodeUtil_default.isMap;
var isMap = nodeIsMap ? baseUnary_default(nodeIsMap) : baseIsMap_default;
var isMap_default = isMap;

// node_modules/lodash-es/_baseIsSet.js
var setTag4 = "[object Set]";
function baseIsSet(value) {
  return isObjectLike_default(value) && getTag_default(value) == setTag4;
}
var baseIsSet_default = baseIsSet;

// node_modules/lodash-es/isSet.js
var nodeIsSet = nodeUtil_default && nodeUtil_default.isSet;
var isSet = nodeIsSet ? baseUnary_default(nodeIsSet) : baseIsSet_default;
var isSet_default = isSet;

// node_modules/lodash-es/_baseClone.js
var CLONE_DEEP_FLAG = 1;
var CLONE_FLAT_FLAG = 2;
var CLONE_SYMBOLS_FLAG = 4;
var argsTag3 = "[object Arguments]";
var arrayTag2 = "[object Array]";
var boolTag3 = "[object Boolean]";
var dateTag3 = "[object Date]";
var errorTag2 = "[object Error]";
var funcTag3 = "[object Function]";
var genTag2 = "[object GeneratorFunction]";
var mapTag5 = "[object Map]";
var numberTag3 = "[object Number]";
var objectTag4 = "[object Object]";
var regexpTag3 = "[object RegExp]";
var setTag5 = "[object Set]";
var stringTag3 = "[object String]";
var symbolTag3 = "[object Symbol]";
var weakMapTag3 = "[object WeakMap]";
var arrayBufferTag3 = "[object ArrayBuffer]";
var dataViewTag4 = "[object DataView]";
var float32Tag3 = "[object Float32Array]";
var float64Tag3 = "[object Float64Array]";
var int8Tag3 = "[object Int8Array]";
var int16Tag3 = "[object Int16Array]";
var int32Tag3 = "[object Int32Array]";
var uint8Tag3 = "[object Uint8Array]";
var uint8ClampedTag3 = "[object Uint8ClampedArray]";
var uint16Tag3 = "[object Uint16Array]";
var uint32Tag3 = "[object Uint32Array]";
var cloneableTags = {};
cloneableTags[argsTag3] = cloneableTags[arrayTag2] = cloneableTags[arrayBufferTag3] = cloneableTags[dataViewTag4] = cloneableTags[boolTag3] = cloneableTags[dateTag3] = cloneableTags[float32Tag3] = cloneableTags[float64Tag3] = cloneableTags[int8Tag3] = cloneableTags[int16Tag3] = cloneableTags[int32Tag3] = cloneableTags[mapTag5] = cloneableTags[numberTag3] = cloneableTags[objectTag4] = cloneableTags[regexpTag3] = cloneableTags[setTag5] = cloneableTags[stringTag3] = cloneableTags[symbolTag3] = cloneableTags[uint8Tag3] = cloneableTags[uint8ClampedTag3] = cloneableTags[uint16Tag3] = cloneableTags[uint32Tag3] = true;
cloneableTags[errorTag2] = cloneableTags[funcTag3] = cloneableTags[weakMapTag3] = false;
function baseClone(value, bitmask, customizer, key, object2, stack) {
  var result, isDeep = bitmask & CLONE_DEEP_FLAG, isFlat = bitmask & CLONE_FLAT_FLAG, isFull = bitmask & CLONE_SYMBOLS_FLAG;
  if (customizer) {
    result = object2 ? customizer(value, key, object2, stack) : customizer(value);
  }
  if (result !== void 0) {
    return result;
  }
  if (!isObject_default(value)) {
    return value;
  }
  var isArr = isArray_default(value);
  if (isArr) {
    result = initCloneArray_default(value);
    if (!isDeep) {
      return copyArray_default(value, result);
    }
  } else {
    var tag = getTag_default(value), isFunc = tag == funcTag3 || tag == genTag2;
    if (isBuffer_default(value)) {
      return cloneBuffer_default(value, isDeep);
    }
    if (tag == objectTag4 || tag == argsTag3 || isFunc && !object2) {
      result = isFlat || isFunc ? {} : initCloneObject_default(value);
      if (!isDeep) {
        return isFlat ? copySymbolsIn_default(value, baseAssignIn_default(result, value)) : copySymbols_default(value, baseAssign_default(result, value));
      }
    } else {
      if (!cloneableTags[tag]) {
        return object2 ? value : {};
      }
      result = initCloneByTag_default(value, tag, isDeep);
    }
  }
  stack || (stack = new Stack_default());
  var stacked = stack.get(value);
  if (stacked) {
    return stacked;
  }
  stack.set(value, result);
  if (isSet_default(value)) {
    value.forEach(function(subValue) {
      result.add(baseClone(subValue, bitmask, customizer, subValue, value, stack));
    });
  } else if (isMap_default(value)) {
    value.forEach(function(subValue, key2) {
      result.set(key2, baseClone(subValue, bitmask, customizer, key2, value, stack));
    });
  }
  var keysFunc = isFull ? isFlat ? getAllKeysIn_default : getAllKeys_default : isFlat ? keysIn_default : keys_default;
  var props = isArr ? void 0 : keysFunc(value);
  arrayEach_default(props || value, function(subValue, key2) {
    if (props) {
      key2 = subValue;
      subValue = value[key2];
    }
    assignValue_default(result, key2, baseClone(subValue, bitmask, customizer, key2, value, stack));
  });
  return result;
}
var baseClone_default = baseClone;

// node_modules/lodash-es/_setCacheAdd.js
var HASH_UNDEFINED3 = "__lodash_hash_undefined__";
function setCacheAdd(value) {
  this.__data__.set(value, HASH_UNDEFINED3);
  return this;
}
var setCacheAdd_default = setCacheAdd;

// node_modules/lodash-es/_setCacheHas.js
function setCacheHas(value) {
  return this.__data__.has(value);
}
var setCacheHas_default = setCacheHas;

// node_modules/lodash-es/_SetCache.js
function SetCache(values) {
  var index = -1, length = values == null ? 0 : values.length;
  this.__data__ = new MapCache_default();
  while (++index < length) {
    this.add(values[index]);
  }
}
SetCache.prototype.add = SetCache.prototype.push = setCacheAdd_default;
SetCache.prototype.has = setCacheHas_default;
var SetCache_default = SetCache;

// node_modules/lodash-es/_arraySome.js
function arraySome(array2, predicate) {
  var index = -1, length = array2 == null ? 0 : array2.length;
  while (++index < length) {
    if (predicate(array2[index], index, array2)) {
      return true;
    }
  }
  return false;
}
var arraySome_default = arraySome;

// node_modules/lodash-es/_cacheHas.js
function cacheHas(cache, key) {
  return cache.has(key);
}
var cacheHas_default = cacheHas;

// node_modules/lodash-es/_equalArrays.js
var COMPARE_PARTIAL_FLAG = 1;
var COMPARE_UNORDERED_FLAG = 2;
function equalArrays(array2, other, bitmask, customizer, equalFunc, stack) {
  var isPartial = bitmask & COMPARE_PARTIAL_FLAG, arrLength = array2.length, othLength = other.length;
  if (arrLength != othLength && !(isPartial && othLength > arrLength)) {
    return false;
  }
  var arrStacked = stack.get(array2);
  var othStacked = stack.get(other);
  if (arrStacked && othStacked) {
    return arrStacked == other && othStacked == array2;
  }
  var index = -1, result = true, seen = bitmask & COMPARE_UNORDERED_FLAG ? new SetCache_default() : void 0;
  stack.set(array2, other);
  stack.set(other, array2);
  while (++index < arrLength) {
    var arrValue = array2[index], othValue = other[index];
    if (customizer) {
      var compared = isPartial ? customizer(othValue, arrValue, index, other, array2, stack) : customizer(arrValue, othValue, index, array2, other, stack);
    }
    if (compared !== void 0) {
      if (compared) {
        continue;
      }
      result = false;
      break;
    }
    if (seen) {
      if (!arraySome_default(other, function(othValue2, othIndex) {
        if (!cacheHas_default(seen, othIndex) && (arrValue === othValue2 || equalFunc(arrValue, othValue2, bitmask, customizer, stack))) {
          return seen.push(othIndex);
        }
      })) {
        result = false;
        break;
      }
    } else if (!(arrValue === othValue || equalFunc(arrValue, othValue, bitmask, customizer, stack))) {
      result = false;
      break;
    }
  }
  stack["delete"](array2);
  stack["delete"](other);
  return result;
}
var equalArrays_default = equalArrays;

// node_modules/lodash-es/_mapToArray.js
function mapToArray(map) {
  var index = -1, result = Array(map.size);
  map.forEach(function(value, key) {
    result[++index] = [key, value];
  });
  return result;
}
var mapToArray_default = mapToArray;

// node_modules/lodash-es/_setToArray.js
function setToArray(set) {
  var index = -1, result = Array(set.size);
  set.forEach(function(value) {
    result[++index] = value;
  });
  return result;
}
var setToArray_default = setToArray;

// node_modules/lodash-es/_equalByTag.js
var COMPARE_PARTIAL_FLAG2 = 1;
var COMPARE_UNORDERED_FLAG2 = 2;
var boolTag4 = "[object Boolean]";
var dateTag4 = "[object Date]";
var errorTag3 = "[object Error]";
var mapTag6 = "[object Map]";
var numberTag4 = "[object Number]";
var regexpTag4 = "[object RegExp]";
var setTag6 = "[object Set]";
var stringTag4 = "[object String]";
var symbolTag4 = "[object Symbol]";
var arrayBufferTag4 = "[object ArrayBuffer]";
var dataViewTag5 = "[object DataView]";
var symbolProto3 = Symbol_default ? Symbol_default.prototype : void 0;
var symbolValueOf2 = symbolProto3 ? symbolProto3.valueOf : void 0;
function equalByTag(object2, other, tag, bitmask, customizer, equalFunc, stack) {
  switch (tag) {
    case dataViewTag5:
      if (object2.byteLength != other.byteLength || object2.byteOffset != other.byteOffset) {
        return false;
      }
      object2 = object2.buffer;
      other = other.buffer;
    case arrayBufferTag4:
      if (object2.byteLength != other.byteLength || !equalFunc(new Uint8Array_default(object2), new Uint8Array_default(other))) {
        return false;
      }
      return true;
    case boolTag4:
    case dateTag4:
    case numberTag4:
      return eq_default(+object2, +other);
    case errorTag3:
      return object2.name == other.name && object2.message == other.message;
    case regexpTag4:
    case stringTag4:
      return object2 == other + "";
    case mapTag6:
      var convert = mapToArray_default;
    case setTag6:
      var isPartial = bitmask & COMPARE_PARTIAL_FLAG2;
      convert || (convert = setToArray_default);
      if (object2.size != other.size && !isPartial) {
        return false;
      }
      var stacked = stack.get(object2);
      if (stacked) {
        return stacked == other;
      }
      bitmask |= COMPARE_UNORDERED_FLAG2;
      stack.set(object2, other);
      var result = equalArrays_default(convert(object2), convert(other), bitmask, customizer, equalFunc, stack);
      stack["delete"](object2);
      return result;
    case symbolTag4:
      if (symbolValueOf2) {
        return symbolValueOf2.call(object2) == symbolValueOf2.call(other);
      }
  }
  return false;
}
var equalByTag_default = equalByTag;

// node_modules/lodash-es/_equalObjects.js
var COMPARE_PARTIAL_FLAG3 = 1;
var objectProto15 = Object.prototype;
var hasOwnProperty12 = objectProto15.hasOwnProperty;
function equalObjects(object2, other, bitmask, customizer, equalFunc, stack) {
  var isPartial = bitmask & COMPARE_PARTIAL_FLAG3, objProps = getAllKeys_default(object2), objLength = objProps.length, othProps = getAllKeys_default(other), othLength = othProps.length;
  if (objLength != othLength && !isPartial) {
    return false;
  }
  var index = objLength;
  while (index--) {
    var key = objProps[index];
    if (!(isPartial ? key in other : hasOwnProperty12.call(other, key))) {
      return false;
    }
  }
  var objStacked = stack.get(object2);
  var othStacked = stack.get(other);
  if (objStacked && othStacked) {
    return objStacked == other && othStacked == object2;
  }
  var result = true;
  stack.set(object2, other);
  stack.set(other, object2);
  var skipCtor = isPartial;
  while (++index < objLength) {
    key = objProps[index];
    var objValue = object2[key], othValue = other[key];
    if (customizer) {
      var compared = isPartial ? customizer(othValue, objValue, key, other, object2, stack) : customizer(objValue, othValue, key, object2, other, stack);
    }
    if (!(compared === void 0 ? objValue === othValue || equalFunc(objValue, othValue, bitmask, customizer, stack) : compared)) {
      result = false;
      break;
    }
    skipCtor || (skipCtor = key == "constructor");
  }
  if (result && !skipCtor) {
    var objCtor = object2.constructor, othCtor = other.constructor;
    if (objCtor != othCtor && ("constructor" in object2 && "constructor" in other) && !(typeof objCtor == "function" && objCtor instanceof objCtor && typeof othCtor == "function" && othCtor instanceof othCtor)) {
      result = false;
    }
  }
  stack["delete"](object2);
  stack["delete"](other);
  return result;
}
var equalObjects_default = equalObjects;

// node_modules/lodash-es/_baseIsEqualDeep.js
var COMPARE_PARTIAL_FLAG4 = 1;
var argsTag4 = "[object Arguments]";
var arrayTag3 = "[object Array]";
var objectTag5 = "[object Object]";
var objectProto16 = Object.prototype;
var hasOwnProperty13 = objectProto16.hasOwnProperty;
function baseIsEqualDeep(object2, other, bitmask, customizer, equalFunc, stack) {
  var objIsArr = isArray_default(object2), othIsArr = isArray_default(other), objTag = objIsArr ? arrayTag3 : getTag_default(object2), othTag = othIsArr ? arrayTag3 : getTag_default(other);
  objTag = objTag == argsTag4 ? objectTag5 : objTag;
  othTag = othTag == argsTag4 ? objectTag5 : othTag;
  var objIsObj = objTag == objectTag5, othIsObj = othTag == objectTag5, isSameTag = objTag == othTag;
  if (isSameTag && isBuffer_default(object2)) {
    if (!isBuffer_default(other)) {
      return false;
    }
    objIsArr = true;
    objIsObj = false;
  }
  if (isSameTag && !objIsObj) {
    stack || (stack = new Stack_default());
    return objIsArr || isTypedArray_default(object2) ? equalArrays_default(object2, other, bitmask, customizer, equalFunc, stack) : equalByTag_default(object2, other, objTag, bitmask, customizer, equalFunc, stack);
  }
  if (!(bitmask & COMPARE_PARTIAL_FLAG4)) {
    var objIsWrapped = objIsObj && hasOwnProperty13.call(object2, "__wrapped__"), othIsWrapped = othIsObj && hasOwnProperty13.call(other, "__wrapped__");
    if (objIsWrapped || othIsWrapped) {
      var objUnwrapped = objIsWrapped ? object2.value() : object2, othUnwrapped = othIsWrapped ? other.value() : other;
      stack || (stack = new Stack_default());
      return equalFunc(objUnwrapped, othUnwrapped, bitmask, customizer, stack);
    }
  }
  if (!isSameTag) {
    return false;
  }
  stack || (stack = new Stack_default());
  return equalObjects_default(object2, other, bitmask, customizer, equalFunc, stack);
}
var baseIsEqualDeep_default = baseIsEqualDeep;

// node_modules/lodash-es/_baseIsEqual.js
function baseIsEqual(value, other, bitmask, customizer, stack) {
  if (value === other) {
    return true;
  }
  if (value == null || other == null || !isObjectLike_default(value) && !isObjectLike_default(other)) {
    return value !== value && other !== other;
  }
  return baseIsEqualDeep_default(value, other, bitmask, customizer, baseIsEqual, stack);
}
var baseIsEqual_default = baseIsEqual;

// node_modules/lodash-es/_baseIsMatch.js
var COMPARE_PARTIAL_FLAG5 = 1;
var COMPARE_UNORDERED_FLAG3 = 2;
function baseIsMatch(object2, source2, matchData, customizer) {
  var index = matchData.length, length = index, noCustomizer = !customizer;
  if (object2 == null) {
    return !length;
  }
  object2 = Object(object2);
  while (index--) {
    var data = matchData[index];
    if (noCustomizer && data[2] ? data[1] !== object2[data[0]] : !(data[0] in object2)) {
      return false;
    }
  }
  while (++index < length) {
    data = matchData[index];
    var key = data[0], objValue = object2[key], srcValue = data[1];
    if (noCustomizer && data[2]) {
      if (objValue === void 0 && !(key in object2)) {
        return false;
      }
    } else {
      var stack = new Stack_default();
      if (customizer) {
        var result = customizer(objValue, srcValue, key, object2, source2, stack);
      }
      if (!(result === void 0 ? baseIsEqual_default(srcValue, objValue, COMPARE_PARTIAL_FLAG5 | COMPARE_UNORDERED_FLAG3, customizer, stack) : result)) {
        return false;
      }
    }
  }
  return true;
}
var baseIsMatch_default = baseIsMatch;

// node_modules/lodash-es/_isStrictComparable.js
function isStrictComparable(value) {
  return value === value && !isObject_default(value);
}
var isStrictComparable_default = isStrictComparable;

// node_modules/lodash-es/_getMatchData.js
function getMatchData(object2) {
  var result = keys_default(object2), length = result.length;
  while (length--) {
    var key = result[length], value = object2[key];
    result[length] = [key, value, isStrictComparable_default(value)];
  }
  return result;
}
var getMatchData_default = getMatchData;

// node_modules/lodash-es/_matchesStrictComparable.js
function matchesStrictComparable(key, srcValue) {
  return function(object2) {
    if (object2 == null) {
      return false;
    }
    return object2[key] === srcValue && (srcValue !== void 0 || key in Object(object2));
  };
}
var matchesStrictComparable_default = matchesStrictComparable;

// node_modules/lodash-es/_baseMatches.js
function baseMatches(source2) {
  var matchData = getMatchData_default(source2);
  if (matchData.length == 1 && matchData[0][2]) {
    return matchesStrictComparable_default(matchData[0][0], matchData[0][1]);
  }
  return function(object2) {
    return object2 === source2 || baseIsMatch_default(object2, source2, matchData);
  };
}
var baseMatches_default = baseMatches;

// node_modules/lodash-es/_baseHasIn.js
function baseHasIn(object2, key) {
  return object2 != null && key in Object(object2);
}
var baseHasIn_default = baseHasIn;

// node_modules/lodash-es/_hasPath.js
function hasPath(object2, path2, hasFunc) {
  path2 = castPath_default(path2, object2);
  var index = -1, length = path2.length, result = false;
  while (++index < length) {
    var key = toKey_default(path2[index]);
    if (!(result = object2 != null && hasFunc(object2, key))) {
      break;
    }
    object2 = object2[key];
  }
  if (result || ++index != length) {
    return result;
  }
  length = object2 == null ? 0 : object2.length;
  return !!length && isLength_default(length) && isIndex_default(key, length) && (isArray_default(object2) || isArguments_default(object2));
}
var hasPath_default = hasPath;

// node_modules/lodash-es/hasIn.js
function hasIn(object2, path2) {
  return object2 != null && hasPath_default(object2, path2, baseHasIn_default);
}
var hasIn_default = hasIn;

// node_modules/lodash-es/_baseMatchesProperty.js
var COMPARE_PARTIAL_FLAG6 = 1;
var COMPARE_UNORDERED_FLAG4 = 2;
function baseMatchesProperty(path2, srcValue) {
  if (isKey_default(path2) && isStrictComparable_default(srcValue)) {
    return matchesStrictComparable_default(toKey_default(path2), srcValue);
  }
  return function(object2) {
    var objValue = get_default(object2, path2);
    return objValue === void 0 && objValue === srcValue ? hasIn_default(object2, path2) : baseIsEqual_default(srcValue, objValue, COMPARE_PARTIAL_FLAG6 | COMPARE_UNORDERED_FLAG4);
  };
}
var baseMatchesProperty_default = baseMatchesProperty;

// node_modules/lodash-es/_baseProperty.js
function baseProperty(key) {
  return function(object2) {
    return object2 == null ? void 0 : object2[key];
  };
}
var baseProperty_default = baseProperty;

// node_modules/lodash-es/_basePropertyDeep.js
function basePropertyDeep(path2) {
  return function(object2) {
    return baseGet_default(object2, path2);
  };
}
var basePropertyDeep_default = basePropertyDeep;

// node_modules/lodash-es/property.js
function property(path2) {
  return isKey_default(path2) ? baseProperty_default(toKey_default(path2)) : basePropertyDeep_default(path2);
}
var property_default = property;

// node_modules/lodash-es/_baseIteratee.js
function baseIteratee(value) {
  if (typeof value == "function") {
    return value;
  }
  if (value == null) {
    return identity_default;
  }
  if (typeof value == "object") {
    return isArray_default(value) ? baseMatchesProperty_default(value[0], value[1]) : baseMatches_default(value);
  }
  return property_default(value);
}
var baseIteratee_default = baseIteratee;

// node_modules/lodash-es/_createBaseFor.js
function createBaseFor(fromRight) {
  return function(object2, iteratee, keysFunc) {
    var index = -1, iterable = Object(object2), props = keysFunc(object2), length = props.length;
    while (length--) {
      var key = props[fromRight ? length : ++index];
      if (iteratee(iterable[key], key, iterable) === false) {
        break;
      }
    }
    return object2;
  };
}
var createBaseFor_default = createBaseFor;

// node_modules/lodash-es/_baseFor.js
var baseFor = createBaseFor_default();
var baseFor_default = baseFor;

// node_modules/lodash-es/_baseForOwn.js
function baseForOwn(object2, iteratee) {
  return object2 && baseFor_default(object2, iteratee, keys_default);
}
var baseForOwn_default = baseForOwn;

// node_modules/lodash-es/_createBaseEach.js
function createBaseEach(eachFunc, fromRight) {
  return function(collection, iteratee) {
    if (collection == null) {
      return collection;
    }
    if (!isArrayLike_default(collection)) {
      return eachFunc(collection, iteratee);
    }
    var length = collection.length, index = fromRight ? length : -1, iterable = Object(collection);
    while (fromRight ? index-- : ++index < length) {
      if (iteratee(iterable[index], index, iterable) === false) {
        break;
      }
    }
    return collection;
  };
}
var createBaseEach_default = createBaseEach;

// node_modules/lodash-es/_baseEach.js
var baseEach = createBaseEach_default(baseForOwn_default);
var baseEach_default = baseEach;

// node_modules/lodash-es/last.js
function last(array2) {
  var length = array2 == null ? 0 : array2.length;
  return length ? array2[length - 1] : void 0;
}
var last_default = last;

// node_modules/lodash-es/_baseMap.js
function baseMap(collection, iteratee) {
  var index = -1, result = isArrayLike_default(collection) ? Array(collection.length) : [];
  baseEach_default(collection, function(value, key, collection2) {
    result[++index] = iteratee(value, key, collection2);
  });
  return result;
}
var baseMap_default = baseMap;

// node_modules/lodash-es/_baseGt.js
function baseGt(value, other) {
  return value > other;
}
var baseGt_default = baseGt;

// node_modules/lodash-es/_parent.js
function parent(object2, path2) {
  return path2.length < 2 ? object2 : baseGet_default(object2, baseSlice_default(path2, 0, -1));
}
var parent_default = parent;

// node_modules/lodash-es/mapValues.js
function mapValues(object2, iteratee) {
  var result = {};
  iteratee = baseIteratee_default(iteratee, 3);
  baseForOwn_default(object2, function(value, key, object3) {
    baseAssignValue_default(result, key, iteratee(value, key, object3));
  });
  return result;
}
var mapValues_default = mapValues;

// node_modules/lodash-es/_baseExtremum.js
function baseExtremum(array2, iteratee, comparator) {
  var index = -1, length = array2.length;
  while (++index < length) {
    var value = array2[index], current = iteratee(value);
    if (current != null && (computed === void 0 ? current === current && !isSymbol_default(current) : comparator(current, computed))) {
      var computed = current, result = value;
    }
  }
  return result;
}
var baseExtremum_default = baseExtremum;

// node_modules/lodash-es/maxBy.js
function maxBy(array2, iteratee) {
  return array2 && array2.length ? baseExtremum_default(array2, baseIteratee_default(iteratee, 2), baseGt_default) : void 0;
}
var maxBy_default = maxBy;

// node_modules/lodash-es/_baseUnset.js
var objectProto17 = Object.prototype;
var hasOwnProperty14 = objectProto17.hasOwnProperty;
function baseUnset(object2, path2) {
  path2 = castPath_default(path2, object2);
  var index = -1, length = path2.length;
  if (!length) {
    return true;
  }
  while (++index < length) {
    var key = toKey_default(path2[index]);
    if (key === "__proto__" && !hasOwnProperty14.call(object2, "__proto__")) {
      return false;
    }
    if ((key === "constructor" || key === "prototype") && index < length - 1) {
      return false;
    }
  }
  var obj = parent_default(object2, path2);
  return obj == null || delete obj[toKey_default(last_default(path2))];
}
var baseUnset_default = baseUnset;

// node_modules/lodash-es/_customOmitClone.js
function customOmitClone(value) {
  return isPlainObject_default(value) ? void 0 : value;
}
var customOmitClone_default = customOmitClone;

// node_modules/lodash-es/omit.js
var CLONE_DEEP_FLAG2 = 1;
var CLONE_FLAT_FLAG2 = 2;
var CLONE_SYMBOLS_FLAG2 = 4;
var omit = flatRest_default(function(object2, paths) {
  var result = {};
  if (object2 == null) {
    return result;
  }
  var isDeep = false;
  paths = arrayMap_default(paths, function(path2) {
    path2 = castPath_default(path2, object2);
    isDeep || (isDeep = path2.length > 1);
    return path2;
  });
  copyObject_default(object2, getAllKeysIn_default(object2), result);
  if (isDeep) {
    result = baseClone_default(result, CLONE_DEEP_FLAG2 | CLONE_FLAT_FLAG2 | CLONE_SYMBOLS_FLAG2, customOmitClone_default);
  }
  var length = paths.length;
  while (length--) {
    baseUnset_default(result, paths[length]);
  }
  return result;
});
var omit_default = omit;

// node_modules/lodash-es/_baseSortBy.js
function baseSortBy(array2, comparer) {
  var length = array2.length;
  array2.sort(comparer);
  while (length--) {
    array2[length] = array2[length].value;
  }
  return array2;
}
var baseSortBy_default = baseSortBy;

// node_modules/lodash-es/_compareAscending.js
function compareAscending(value, other) {
  if (value !== other) {
    var valIsDefined = value !== void 0, valIsNull = value === null, valIsReflexive = value === value, valIsSymbol = isSymbol_default(value);
    var othIsDefined = other !== void 0, othIsNull = other === null, othIsReflexive = other === other, othIsSymbol = isSymbol_default(other);
    if (!othIsNull && !othIsSymbol && !valIsSymbol && value > other || valIsSymbol && othIsDefined && othIsReflexive && !othIsNull && !othIsSymbol || valIsNull && othIsDefined && othIsReflexive || !valIsDefined && othIsReflexive || !valIsReflexive) {
      return 1;
    }
    if (!valIsNull && !valIsSymbol && !othIsSymbol && value < other || othIsSymbol && valIsDefined && valIsReflexive && !valIsNull && !valIsSymbol || othIsNull && valIsDefined && valIsReflexive || !othIsDefined && valIsReflexive || !othIsReflexive) {
      return -1;
    }
  }
  return 0;
}
var compareAscending_default = compareAscending;

// node_modules/lodash-es/_compareMultiple.js
function compareMultiple(object2, other, orders) {
  var index = -1, objCriteria = object2.criteria, othCriteria = other.criteria, length = objCriteria.length, ordersLength = orders.length;
  while (++index < length) {
    var result = compareAscending_default(objCriteria[index], othCriteria[index]);
    if (result) {
      if (index >= ordersLength) {
        return result;
      }
      var order = orders[index];
      return result * (order == "desc" ? -1 : 1);
    }
  }
  return object2.index - other.index;
}
var compareMultiple_default = compareMultiple;

// node_modules/lodash-es/_baseOrderBy.js
function baseOrderBy(collection, iteratees, orders) {
  if (iteratees.length) {
    iteratees = arrayMap_default(iteratees, function(iteratee) {
      if (isArray_default(iteratee)) {
        return function(value) {
          return baseGet_default(value, iteratee.length === 1 ? iteratee[0] : iteratee);
        };
      }
      return iteratee;
    });
  } else {
    iteratees = [identity_default];
  }
  var index = -1;
  iteratees = arrayMap_default(iteratees, baseUnary_default(baseIteratee_default));
  var result = baseMap_default(collection, function(value, key, collection2) {
    var criteria = arrayMap_default(iteratees, function(iteratee) {
      return iteratee(value);
    });
    return { "criteria": criteria, "index": ++index, "value": value };
  });
  return baseSortBy_default(result, function(object2, other) {
    return compareMultiple_default(object2, other, orders);
  });
}
var baseOrderBy_default = baseOrderBy;

// node_modules/lodash-es/sortBy.js
var sortBy = baseRest_default(function(collection, iteratees) {
  if (collection == null) {
    return [];
  }
  var length = iteratees.length;
  if (length > 1 && isIterateeCall_default(collection, iteratees[0], iteratees[1])) {
    iteratees = [];
  } else if (length > 2 && isIterateeCall_default(iteratees[0], iteratees[1], iteratees[2])) {
    iteratees = [iteratees[0]];
  }
  return baseOrderBy_default(collection, baseFlatten_default(iteratees, 1), []);
});
var sortBy_default = sortBy;

// shared/core/ports/bytes.ts
async function* chunksOf(stream) {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => {
    });
  }
}
function streamOf(chunks) {
  const iterator = chunks[Symbol.asyncIterator]();
  return new ReadableStream(
    {
      async pull(controller) {
        const next = await iterator.next();
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      },
      cancel: async () => void await iterator.return?.()
    },
    { highWaterMark: 0 }
  );
}
function asStream(content) {
  return content instanceof ReadableStream ? content : new Blob([content]).stream();
}

// shared/core/routing/responses.ts
var JSON_HEADERS = { "Cache-Control": "no-store", "Content-Type": "application/json; charset=utf-8" };
function describeError(error) {
  if (error instanceof Refusal) return { status: error.status, body: error.toJSON() };
  const message = msg`RoleForge failed. The cause is in SillyTavern's console with the plugin, and in the browser's without.`;
  return { status: 500, body: { error: { code: "internal", message: inEnglish(message), translatable: message } } };
}
function errorResponse(error) {
  const { status, body } = describeError(error);
  return { kind: "error", status, headers: JSON_HEADERS, body: JSON.stringify(body) };
}

// server-plugin/host/log.ts
function logError(doing, error) {
  console.error(`[RoleForge] Failed while ${doing}:`, error);
}
function guarded(doing, work) {
  try {
    work();
  } catch (error) {
    logError(doing, error);
  }
}

// shared/errors/limits.ts
var MB = 1024 * 1024;
var LIMITS = {
  /** The size of an imported file or an uploaded fragment. */
  fileBytes: 64 * MB,
  unzippedBytes: 256 * MB,
  /** The database and the fragments' original files of a library that is kept without the plugin. */
  pageLibraryBytes: 128 * MB,
  entriesInBook: 1e5,
  /** A book's, a world's or a campaign's name, in characters. */
  nameLength: 1e3,
  jsonDepth: 64,
  /** How long one regex key may run on one text. */
  patternMs: 250,
  /** How long pdf.js may read one file. */
  pdfMs: 12e4
};

// server-plugin/http/json-in-pieces.ts
import { setImmediate as nextTurn } from "node:timers/promises";
var PIECE_LENGTH = 64 * 1024;
function* stringPieces(text) {
  yield '"';
  for (let at = 0; at < text.length; at += PIECE_LENGTH) {
    yield JSON.stringify(text.slice(at, at + PIECE_LENGTH)).slice(1, -1);
  }
  yield '"';
}
function* pieces(value, levels) {
  if (typeof value === "string" && value.length > PIECE_LENGTH) yield* stringPieces(value);
  else if (value === Infinity || value === -Infinity) yield `${Math.sign(value)}e999`;
  else if (typeof value !== "object" || value === null) yield JSON.stringify(value);
  else if (levels === 0) yield "[]";
  else if (Array.isArray(value)) {
    yield "[";
    for (const [index, item] of value.entries()) {
      if (index > 0) yield ",";
      yield* pieces(item, levels - 1);
    }
    yield "]";
  } else {
    yield "{";
    for (const [index, name] of Object.keys(value).entries()) {
      yield `${index > 0 ? "," : ""}${JSON.stringify(name)}:`;
      yield* pieces(value[name], levels - 1);
    }
    yield "}";
  }
}
async function* jsonInPieces(value, levels) {
  let text = "";
  for (const piece of pieces(value, levels)) {
    text += piece;
    if (text.length < PIECE_LENGTH) continue;
    yield Buffer.from(text);
    text = "";
    await nextTurn();
  }
  yield Buffer.from(text);
}

// server-plugin/http/core-request.ts
async function* readUpload(request) {
  try {
    yield* request.iterator({ destroyOnReturn: false });
  } finally {
    request.resume();
  }
}
function bodyOf(request) {
  const isJson = request.is("json");
  if (isJson === null) return void 0;
  const length = request.headers["content-length"];
  const size = length === void 0 ? void 0 : Number(length);
  if (isJson) return { kind: "json-text", content: streamOf(jsonInPieces(request.body ?? {}, LIMITS.jsonDepth)), size };
  if (request.is(["urlencoded", "multipart"])) return { kind: "form", size };
  return { kind: request.is(UNPARSED_JSON) ? "json-text" : "file", content: streamOf(readUpload(request)), size };
}
function toCoreRequest(request) {
  return { method: request.method, path: request.path, query: request.query, body: bodyOf(request) };
}

// server-plugin/http/event-stream.ts
var MAX_UNSENT_BYTES = 8 * 1024 * 1024;
function streamEvents(events, response, signal) {
  if (signal.aborted) return;
  response.writeHead(200, {
    "Content-Type": "text/event-stream; charset=utf-8",
    // These two keep SillyTavern's compression, and an nginx in front of it, from buffering events.
    "Cache-Control": "no-store, no-transform",
    "X-Accel-Buffering": "no"
  });
  function send2(name, payload) {
    if (response.writableLength > MAX_UNSENT_BYTES) response.destroy();
    else if (!response.writableEnded) response.write(eventFrame(name, payload));
  }
  const stopListening = events.listen({ onEvent: send2, onClose: () => response.end() });
  const heartbeat = setInterval(() => send2("heartbeat", {}), HEARTBEAT_MS).unref();
  signal.addEventListener("abort", () => {
    clearInterval(heartbeat);
    stopListening();
  });
  send2("heartbeat", {});
}

// server-plugin/http/send-json.ts
import { promisify } from "node:util";
import zlib from "node:zlib";
var LARGE_BYTES = 256 * 1024;
var FAST_COMPRESSORS = {
  br: (json2) => promisify(zlib.brotliCompress)(json2, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 0 } }),
  gzip: (json2) => promisify(zlib.gzip)(json2, { level: 1 })
};
function isOnThisMachine({ hostname, headers }) {
  return ["localhost", "127.0.0.1", "[::1]"].includes(hostname) && headers["x-forwarded-for"] === void 0;
}
function encodingFor(request) {
  if (isOnThisMachine(request)) return void 0;
  return ["br", "gzip"].find((name) => request.acceptsEncodings(name));
}
async function sendJson(response, json2) {
  const isLarge = json2.length > LARGE_BYTES;
  const encoding2 = isLarge && encodingFor(response.req);
  const body = encoding2 ? await FAST_COMPRESSORS[encoding2](json2) : json2;
  if (isLarge) response.setHeader("Cache-Control", "no-store, no-transform");
  if (encoding2) response.vary("Accept-Encoding").setHeader("Content-Encoding", encoding2);
  response.end(body);
}

// server-plugin/http/send-range.ts
function sendRange(response, bytes) {
  response.setHeader("Accept-Ranges", "bytes");
  const ranges = response.req.range(bytes.length, { combine: true });
  if (ranges === -1) return void response.status(416).set("Content-Range", `bytes */${bytes.length}`).end();
  const [range, another] = typeof ranges === "object" && ranges.type === "bytes" ? ranges : [];
  if (!range || another) return void response.end(bytes);
  response.status(206).set("Content-Range", `bytes ${range.start}-${range.end}/${bytes.length}`);
  response.end(bytes.subarray(range.start, range.end + 1));
}

// server-plugin/http/serve.ts
function disconnectSignal(request, response) {
  if (request.socket.destroyed) return AbortSignal.abort();
  const caller = new AbortController();
  response.once("close", () => caller.abort());
  return caller.signal;
}
var asBuffer = ({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength);
async function send(response, { kind, status, headers, body }) {
  response.status(status);
  for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
  if (kind === "json") await sendJson(response, typeof body === "string" ? body : asBuffer(body));
  else if (kind === "error") {
    response.req.resume();
    response.send(body);
  } else if (body instanceof ReadableStream) await pipeline(chunksOf(body), response);
  else if (headers["Content-Type"]?.startsWith("audio/")) sendRange(response, asBuffer(body));
  else response.end(asBuffer(body));
}
async function sendFailure(request, response, error) {
  if (request.socket.destroyed) return;
  if (!(error instanceof Refusal)) logError(`answering ${request.method} ${request.path}`, error);
  if (response.headersSent) response.destroy();
  else await send(response, errorResponse(error));
}
function catching(handle) {
  return (request, response) => {
    handle(request, response, disconnectSignal(request, response)).catch((error) => sendFailure(request, response, error)).catch((error) => logError("sending an error", error));
  };
}
function serve(router, accounts) {
  router.get(
    EVENTS_PATH,
    catching(async (request, response, signal) => streamEvents(accounts.of(request).events, response, signal))
  );
  router.post(
    CANCEL_JOB_PATH,
    catching(async (request, response) => {
      accounts.of(request).cancelJob(String(request.params.jobId).slice(0, MAX_JOB_ID_LENGTH));
      response.json({});
    })
  );
  router.use(
    catching(async (request, response, signal) => {
      await send(response, await accounts.of(request).handle(toCoreRequest(request), signal));
    })
  );
}

// server-plugin/plugin.ts
function mountPlugin(router, openAccount) {
  const accounts = new Accounts(openAccount);
  serve(router, accounts);
  return () => accounts.close();
}

// server-plugin/worker/idle-workers.ts
var MINUTE = 6e4;
var IDLE_WORKERS_KEPT = 4;
var IDLE_AFTER_MS = MINUTE;
var EXIT_WITHOUT_TAB_MS = 15 * MINUTE;
function endIdleWorkers(owners) {
  const idle = owners.filter(({ idleMs }) => idleMs >= IDLE_AFTER_MS);
  const mayStay = idle.filter(({ hasOpenTab, idleMs }) => hasOpenTab || idleMs < EXIT_WITHOUT_TAB_MS);
  const kept = sortBy_default(mayStay, [({ hasOpenTab }) => !hasOpenTab, "idleMs"]).slice(0, IDLE_WORKERS_KEPT);
  for (const owner of idle) if (!kept.includes(owner)) owner.endWorker();
}

// shared/contract/route.ts
var BYTES = "bytes";
var json = () => ({ kind: "json" });
var file = () => ({ kind: "file" });

// node_modules/zod/v4/core/util.js
function getEnumValues(entries) {
  const numericValues = Object.values(entries).filter((v) => typeof v === "number");
  const values = Object.entries(entries).filter(([k, _]) => numericValues.indexOf(+k) === -1).map(([_, v]) => v);
  return values;
}
function jsonStringifyReplacer(_, value) {
  if (typeof value === "bigint")
    return value.toString();
  return value;
}
var Cached = class {
  constructor(getter) {
    this._getter = getter;
    this._value = void 0;
  }
  get value() {
    const getter = this._getter;
    if (getter !== void 0) {
      this._value = getter();
      this._getter = void 0;
    }
    return this._value;
  }
};
function cached(getter) {
  return new Cached(getter);
}
function nullish(input) {
  return input === null || input === void 0;
}
function cleanRegex(source2) {
  const start = source2.startsWith("^") ? 1 : 0;
  const end = source2.endsWith("$") ? source2.length - 1 : source2.length;
  return source2.slice(start, end);
}
function assignProp(target2, prop, value) {
  Object.defineProperty(target2, prop, {
    value,
    writable: true,
    enumerable: true,
    configurable: true
  });
}
function rawShape(def) {
  const desc = Object.getOwnPropertyDescriptor(def, "shape");
  return desc?.get ? desc.get.raw : desc?.value;
}
function sourceShape(schema) {
  return rawShape(schema._zod.def) ?? schema._zod.def.shape;
}
function deferProp(target2, key, getter) {
  Object.defineProperty(target2, key, {
    get() {
      const value = getter();
      assignProp(this, key, value);
      return value;
    },
    enumerable: true,
    configurable: true
  });
}
function putProp(target2, key, value) {
  if (key in target2)
    assignProp(target2, key, value);
  else
    target2[key] = value;
}
function mirrorShape(target2, source2, keys2, wrap) {
  const raw = sourceShape(source2);
  for (const key of keys2) {
    const desc = Object.getOwnPropertyDescriptor(raw, key);
    if (!desc.enumerable)
      continue;
    if (desc.get) {
      deferProp(target2, key, () => {
        const value = source2._zod.def.shape[key];
        return wrap ? wrap(value, key) : value;
      });
    } else
      putProp(target2, key, wrap ? wrap(desc.value, key) : desc.value);
  }
}
function mirrorProps(target2, source2) {
  for (const key of Reflect.ownKeys(source2)) {
    const desc = Object.getOwnPropertyDescriptor(source2, key);
    if (!desc.enumerable)
      continue;
    if (desc.get)
      deferProp(target2, key, () => source2[key]);
    else
      putProp(target2, key, desc.value);
  }
}
function mergeDefs(...defs) {
  const mergedDescriptors = {};
  for (const def of defs) {
    const descriptors = Object.getOwnPropertyDescriptors(def);
    Object.assign(mergedDescriptors, descriptors);
  }
  return Object.defineProperties({}, mergedDescriptors);
}
var captureStackTrace = "captureStackTrace" in Error ? Error.captureStackTrace : (..._args) => {
};
function isObject2(data) {
  return typeof data === "object" && data !== null && !Array.isArray(data);
}
function isPlainObject2(o) {
  if (isObject2(o) === false)
    return false;
  const ctor = o.constructor;
  if (ctor === void 0)
    return true;
  if (typeof ctor !== "function")
    return true;
  const prot = ctor.prototype;
  if (isObject2(prot) === false)
    return false;
  if (Object.prototype.hasOwnProperty.call(prot, "isPrototypeOf") === false) {
    return false;
  }
  return true;
}
function shallowClone(o) {
  if (isPlainObject2(o))
    return { ...o };
  if (Array.isArray(o))
    return [...o];
  if (o instanceof Map)
    return new Map(o);
  if (o instanceof Set)
    return new Set(o);
  return o;
}
var propertyKeyTypes = /* @__PURE__ */ new Set(["string", "number", "symbol"]);
function escapeRegex(str) {
  return str.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
}
function clone(inst, def, params2) {
  const cl = new inst._zod.constr(def ?? inst._zod.def);
  if (!def || params2?.parent)
    cl._zod.parent = inst;
  return cl;
}
function normalizeParams(_params) {
  const params2 = _params;
  if (!params2)
    return {};
  if (typeof params2 === "string")
    return { error: () => params2 };
  if (params2?.message !== void 0) {
    if (params2?.error !== void 0)
      throw new Error("Cannot specify both `message` and `error` params");
    params2.error = params2.message;
  }
  delete params2.message;
  if (typeof params2.error === "string")
    return { ...params2, error: () => params2.error };
  return params2;
}
function optionalKeys(shape) {
  return Object.keys(shape).filter((k) => {
    return shape[k]._zod.optin !== void 0 && shape[k]._zod.optout === "optional";
  });
}
var NUMBER_FORMAT_RANGES = /* @__PURE__ */ (() => ({
  safeint: [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER],
  int32: [-2147483648, 2147483647],
  uint32: [0, 4294967295],
  float32: [-34028234663852886e22, 34028234663852886e22],
  float64: [-Number.MAX_VALUE, Number.MAX_VALUE]
}))();
function pick(schema, mask) {
  const currDef = schema._zod.def;
  const checks = currDef.checks;
  const hasChecks = checks && checks.length > 0;
  if (hasChecks) {
    throw new Error(".pick() cannot be used on object schemas containing refinements");
  }
  const newShape = {};
  mirrorShape(newShape, schema, maskedKeys(schema, mask));
  return clone(schema, mergeDefs(currDef, { shape: newShape, checks: [] }));
}
function maskedKeys(schema, mask) {
  const raw = sourceShape(schema);
  const keys2 = [];
  for (const key of Reflect.ownKeys(mask)) {
    if (!Object.getOwnPropertyDescriptor(raw, key)?.enumerable) {
      throw new Error(`Unrecognized key: "${String(key)}"`);
    }
    if (mask[key])
      keys2.push(key);
  }
  return keys2;
}
function omit2(schema, mask) {
  const currDef = schema._zod.def;
  const checks = currDef.checks;
  const hasChecks = checks && checks.length > 0;
  if (hasChecks) {
    throw new Error(".omit() cannot be used on object schemas containing refinements");
  }
  const omitted = new Set(maskedKeys(schema, mask));
  const newShape = {};
  mirrorShape(newShape, schema, Reflect.ownKeys(sourceShape(schema)).filter((key) => !omitted.has(key)));
  return clone(schema, mergeDefs(currDef, { shape: newShape, checks: [] }));
}
function extend(schema, shape) {
  if (!isPlainObject2(shape)) {
    throw new Error("Invalid input to extend: expected a plain object");
  }
  const checks = schema._zod.def.checks;
  const hasChecks = checks && checks.length > 0;
  if (hasChecks) {
    const existingShape = sourceShape(schema);
    for (const key of Reflect.ownKeys(shape)) {
      if (Object.getOwnPropertyDescriptor(existingShape, key) !== void 0) {
        throw new Error("Cannot overwrite keys on object schemas containing refinements. Use `.safeExtend()` instead.");
      }
    }
  }
  return clone(schema, mergeDefs(schema._zod.def, { shape: extended(schema, shape) }));
}
function extended(schema, shape) {
  const newShape = {};
  mirrorShape(newShape, schema, Reflect.ownKeys(sourceShape(schema)));
  mirrorProps(newShape, shape);
  return newShape;
}
function partial(Class, schema, mask, name = "partial") {
  const currDef = schema._zod.def;
  const checks = currDef.checks;
  const hasChecks = checks && checks.length > 0;
  if (hasChecks) {
    throw new Error(`.${name}() cannot be used on object schemas containing refinements`);
  }
  const selected = mask ? new Set(maskedKeys(schema, mask)) : void 0;
  const newShape = {};
  mirrorShape(newShape, schema, Reflect.ownKeys(sourceShape(schema)), Class && ((value, key) => selected && !selected.has(key) ? value : new Class({ type: "optional", innerType: value })));
  return clone(schema, mergeDefs(schema._zod.def, { shape: newShape, checks: [] }));
}
function aborted(x, startIndex = 0) {
  if (x.aborted === true)
    return true;
  for (let i = startIndex; i < x.issues.length; i++) {
    if (x.issues[i]?.continue !== true) {
      return true;
    }
  }
  return false;
}
function explicitlyAborted(x, startIndex = 0) {
  if (x.aborted === true)
    return true;
  for (let i = startIndex; i < x.issues.length; i++) {
    if (x.issues[i]?.continue === false) {
      return true;
    }
  }
  return false;
}
function prefixIssues(path2, issues) {
  return issues.map((iss) => {
    var _a2;
    (_a2 = iss).path ?? (_a2.path = []);
    iss.path.unshift(path2);
    return iss;
  });
}
function unwrapMessage(message) {
  return typeof message === "string" ? message : message?.message;
}
function sizeCaps(defChecks) {
  const caps = [];
  for (const ch of defChecks ?? []) {
    const d = ch._zod.def;
    if (!/_(length|size)$|_equals$/.test(d.check))
      break;
    const max = d.maximum ?? d.length ?? d.size;
    if (max >= 0)
      caps.push([max, ch]);
  }
  return caps;
}
function attachSchema(issues, start, inst) {
  var _a2;
  for (let i = start; i < issues.length; i++) {
    (_a2 = issues[i]).schema ?? (_a2.schema = inst);
  }
}
function finalizeIssue(iss, ctx, config2) {
  var _a2;
  const traits = iss.inst?._zod?.traits;
  if (traits?.has("$ZodType")) {
    if (traits.has("$ZodCheck"))
      (_a2 = iss).schema ?? (_a2.schema = iss.inst);
    else
      iss.schema = iss.inst;
  }
  const schemaError = iss.schema !== iss.inst ? iss.schema?._zod.def?.error : void 0;
  const message = iss.message ? iss.message : unwrapMessage(iss.inst?._zod.def?.error?.(iss)) ?? unwrapMessage(schemaError?.(iss)) ?? unwrapMessage(ctx?.error?.(iss)) ?? unwrapMessage(config2.customError?.(iss)) ?? unwrapMessage(config2.localeError?.(iss)) ?? "Invalid input";
  const full = {};
  for (const k of Object.keys(iss)) {
    if (k === "inst" || k === "schema" || k === "continue" || k === "input" || k === "__proto__")
      continue;
    full[k] = iss[k];
  }
  full.path ?? (full.path = []);
  full.message = message;
  if (ctx?.reportInput) {
    full.input = iss.input;
  }
  return full;
}
var highSurrogate = /[\uD800-\uDBFF]/;
function codePointLength(str) {
  const units = str.length;
  if (!highSurrogate.test(str))
    return units;
  let count2 = units;
  for (let i = 0; i < units - 1; i++) {
    if ((str.charCodeAt(i) & 64512) === 55296 && (str.charCodeAt(i + 1) & 64512) === 56320) {
      count2--;
      i++;
    }
  }
  return count2;
}
function getLengthableOrigin(input) {
  if (Array.isArray(input))
    return "array";
  if (typeof input === "string")
    return "string";
  return "unknown";
}
function issue(...args) {
  const [iss, input, inst] = args;
  if (typeof iss === "string") {
    return {
      message: iss,
      code: "custom",
      input,
      inst
    };
  }
  return { ...iss };
}
function members(proto, table) {
  for (const key in table) {
    const desc = Object.getOwnPropertyDescriptor(table, key);
    if (desc.get)
      Object.defineProperty(proto, key, { ...desc, enumerable: false });
    else
      defineBound(proto, key, desc.value);
  }
}
function own(inst, key, value, enumerable = true) {
  Object.defineProperty(inst, key, { configurable: true, writable: true, enumerable, value });
  return value;
}
function hide(inst, key, value) {
  return own(inst, key, value, false);
}
function defineBound(proto, key, fn) {
  Object.defineProperty(proto, key, {
    configurable: true,
    get() {
      return this == null ? fn : own(this, key, fn.bind(this));
    },
    set(value) {
      own(this, key, value);
    }
  });
}
function claim(inst, sentinel) {
  const proto = Object.getPrototypeOf(inst);
  return sentinel in proto ? void 0 : proto;
}
var installing;
var broke = false;
var breaker = {
  configurable: true,
  get() {
    broke = true;
    return void 0;
  }
};
function defineLazyInternal(inst, key, compute) {
  const proto = Object.getPrototypeOf(inst._zod);
  if (key in proto && installing !== inst._zod) {
    installing = void 0;
    return;
  }
  installing = inst._zod;
  Object.defineProperty(proto, key, {
    configurable: true,
    get() {
      Object.defineProperty(this, key, breaker);
      const outer = broke;
      broke = false;
      try {
        const value = compute(this);
        if (broke)
          delete this[key];
        else
          Object.defineProperty(this, key, { configurable: true, writable: true, value });
        broke = broke || outer;
        return value;
      } catch (err) {
        delete this[key];
        broke = broke || outer;
        throw err;
      }
    },
    set(value) {
      Object.defineProperty(this, key, { configurable: true, writable: true, value });
    }
  });
}
function installLazyProp(inst, key, make, enumerable) {
  const proto = claim(inst, key);
  if (!proto)
    return;
  Object.defineProperty(proto, key, {
    configurable: true,
    get() {
      const desc = { configurable: true, writable: true, enumerable, value: void 0 };
      Object.defineProperty(this, key, desc);
      desc.value = make(this);
      Object.defineProperty(this, key, desc);
      return desc.value;
    },
    set(value) {
      Object.defineProperty(this, key, { configurable: true, writable: true, enumerable, value });
    }
  });
}

// node_modules/zod/v4/core/core.js
var _a;
var _zodDesc = { value: void 0, enumerable: false };
var _E = "captureStackTrace" in Error ? Error : null;
function newError(Definition) {
  const E = _E;
  if (E) {
    const saved = E.stackTraceLimit;
    if (typeof saved === "number") {
      try {
        E.stackTraceLimit = 0;
      } catch {
        _E = null;
        return new Definition();
      }
      try {
        return new Definition();
      } finally {
        E.stackTraceLimit = saved;
      }
    }
  }
  return new Definition();
}
// @__NO_SIDE_EFFECTS__
function $constructor(name, initializer2, proto, params2) {
  const zodProto = {};
  function Internals(def) {
    this.def = def;
    this.constr = _;
    this.traits = /* @__PURE__ */ new Set();
  }
  Internals.prototype = zodProto;
  const protoMembers = proto;
  const initialized = protoMembers && /* @__PURE__ */ new WeakSet();
  function init2(inst, def) {
    if (!inst._zod) {
      _zodDesc.value = new Internals(def);
      try {
        Object.defineProperty(inst, "_zod", _zodDesc);
      } finally {
        _zodDesc.value = void 0;
      }
    } else if (inst._zod.traits.has(name)) {
      return;
    }
    inst._zod.traits.add(name);
    initializer2(inst, def);
    if (initialized) {
      const own2 = Object.getPrototypeOf(inst);
      const ctorProto = inst._zod.constr.prototype;
      let up = own2;
      while (up && up !== ctorProto)
        up = Object.getPrototypeOf(up);
      const target2 = up ?? own2;
      if (!initialized.has(target2)) {
        initialized.add(target2);
        members(target2, protoMembers);
      }
    }
    const proto2 = _.prototype;
    for (const k in proto2) {
      if (!Object.prototype.hasOwnProperty.call(proto2, k))
        continue;
      if (!(k in inst)) {
        inst[k] = proto2[k].bind(inst);
      }
    }
  }
  const Parent = params2?.Parent ?? Object;
  class Definition extends Parent {
  }
  Object.defineProperty(Definition, "name", { value: name });
  function _(def) {
    const inst = params2?.Parent ? newError(Definition) : this;
    init2(inst, def);
    const deferred = inst._zod.deferred;
    if (deferred) {
      for (const fn of deferred) {
        fn();
      }
      inst._zod.deferred = void 0;
    }
    const pp = globalThis.__zod_globalConfig?.postProcessor;
    if (pp)
      pp(inst);
    return inst;
  }
  Object.defineProperty(_, "init", { value: init2 });
  Object.defineProperty(_, Symbol.hasInstance, {
    value: (inst) => {
      if (params2?.Parent && inst instanceof params2.Parent)
        return true;
      return inst?._zod?.traits?.has(name);
    }
  });
  Object.defineProperty(_, "name", { value: name });
  return _;
}
var $ZodAsyncError = class extends Error {
  constructor() {
    super(`Encountered Promise during synchronous parse. Use .parseAsync() instead.`);
  }
};
var $ZodEncodeError = class extends Error {
  constructor(name) {
    super(`Encountered unidirectional transform during encode: ${name}`);
    this.name = "ZodEncodeError";
  }
};
(_a = globalThis).__zod_globalConfig ?? (_a.__zod_globalConfig = {});
var globalConfig = globalThis.__zod_globalConfig;
function config(newConfig) {
  if (newConfig)
    Object.assign(globalConfig, newConfig);
  return globalConfig;
}

// node_modules/zod/v4/core/errors.js
function _getMessage() {
  const internals = this._zod;
  internals.message ?? (internals.message = JSON.stringify(internals.def, jsonStringifyReplacer, 2));
  return internals.message;
}
function _setMessage(value) {
  this._zod.message = value;
}
var _messageDesc = {
  get: _getMessage,
  set: _setMessage,
  enumerable: true,
  configurable: true
};
var _issuesDesc = { value: void 0, enumerable: false };
var _installedToString = /* @__PURE__ */ new WeakSet([Object.prototype, Error.prototype]);
var initializer = (inst, def) => {
  inst.name = "$ZodError";
  _issuesDesc.value = def;
  Object.defineProperty(inst, "issues", _issuesDesc);
  _issuesDesc.value = void 0;
  Object.defineProperty(inst, "message", _messageDesc);
  const proto = Object.getPrototypeOf(inst);
  if (!_installedToString.has(proto)) {
    _installedToString.add(proto);
    Object.defineProperty(proto, "toString", {
      configurable: true,
      enumerable: false,
      get() {
        const value = () => this.message;
        Object.defineProperty(this, "toString", { value, configurable: true, writable: true });
        return value;
      },
      set(value) {
        Object.defineProperty(this, "toString", { value, configurable: true, writable: true });
      }
    });
  }
};
var $ZodError = $constructor("$ZodError", initializer);
var $ZodRealError = $constructor("$ZodError", initializer, void 0, {
  Parent: Error
});

// node_modules/zod/v4/core/parse.js
var _parse = (_Err) => {
  const fn = (schema, value, _ctx, _params) => {
    const ctx = _ctx ? { ..._ctx, async: false } : { async: false };
    const result = schema._zod.run({ value, issues: [] }, ctx);
    if (result instanceof Promise) {
      throw new $ZodAsyncError();
    }
    if (result.issues.length) {
      const e = new (_params?.Err ?? _Err)(result.issues.map((iss) => finalizeIssue(iss, ctx, config())));
      captureStackTrace(e, _params?.callee ?? fn);
      throw e;
    }
    return result.value;
  };
  return fn;
};
var parse = /* @__PURE__ */ _parse($ZodRealError);
var _parseAsync = (_Err) => {
  const fn = async (schema, value, _ctx, params2) => {
    const ctx = _ctx ? { ..._ctx, async: true } : { async: true };
    let result = schema._zod.run({ value, issues: [] }, ctx);
    if (result instanceof Promise)
      result = await result;
    if (result.issues.length) {
      const e = new (params2?.Err ?? _Err)(result.issues.map((iss) => finalizeIssue(iss, ctx, config())));
      captureStackTrace(e, params2?.callee ?? fn);
      throw e;
    }
    return result.value;
  };
  return fn;
};
var parseAsync = /* @__PURE__ */ _parseAsync($ZodRealError);
var _safeParse = (_Err) => (schema, value, _ctx) => {
  const ctx = _ctx ? { ..._ctx, async: false } : { async: false };
  const result = schema._zod.run({ value, issues: [] }, ctx);
  if (result instanceof Promise) {
    throw new $ZodAsyncError();
  }
  return result.issues.length ? failure(_Err, result.issues, ctx) : { success: true, data: result.value };
};
var safeParse = /* @__PURE__ */ _safeParse($ZodRealError);
function failure(Err, issues, ctx) {
  let error;
  return {
    success: false,
    get error() {
      if (!error) {
        error = new Err(issues.map((iss) => finalizeIssue(iss, ctx, config())));
        issues = void 0;
        ctx = void 0;
      }
      return error;
    },
    set error(e) {
      error = e;
      issues = void 0;
      ctx = void 0;
    }
  };
}
var _safeParseAsync = (_Err) => async (schema, value, _ctx) => {
  const ctx = _ctx ? { ..._ctx, async: true } : { async: true };
  let result = schema._zod.run({ value, issues: [] }, ctx);
  if (result instanceof Promise)
    result = await result;
  return result.issues.length ? failure(_Err, result.issues, ctx) : { success: true, data: result.value };
};
var safeParseAsync = /* @__PURE__ */ _safeParseAsync($ZodRealError);

// node_modules/zod/v4/core/regexes.js
var anyString = /^[\s\S]{0,}$/;
var bigint = /^-?\d+n?$/;
var number = /^-?\d+(?:\.\d+)?$/;
var boolean = /^(?:true|false)$/i;
var _null = /^null$/i;

// node_modules/zod/v4/core/checks.js
var $ZodCheck = /* @__PURE__ */ $constructor("$ZodCheck", (inst, def) => {
  var _a2;
  inst._zod ?? (inst._zod = {});
  inst._zod.def = def;
  (_a2 = inst._zod).onattach ?? (_a2.onattach = []);
});
var _whenHasLength = (payload) => {
  const val = payload.value;
  return !nullish(val) && val.length !== void 0;
};
var numericOriginMap = {
  number: "number",
  bigint: "bigint",
  object: "date"
};
var $ZodCheckLessThan = /* @__PURE__ */ $constructor("$ZodCheckLessThan", (inst, def) => {
  $ZodCheck.init(inst, def);
  const origin = numericOriginMap[typeof def.value];
  inst._zod.check = (payload) => {
    if (def.inclusive ? payload.value <= def.value : payload.value < def.value) {
      return;
    }
    payload.issues.push({
      origin: numericOriginMap[typeof payload.value] ?? origin,
      code: "too_big",
      maximum: typeof def.value === "object" ? def.value.getTime() : def.value,
      input: payload.value,
      inclusive: def.inclusive,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckGreaterThan = /* @__PURE__ */ $constructor("$ZodCheckGreaterThan", (inst, def) => {
  $ZodCheck.init(inst, def);
  const origin = numericOriginMap[typeof def.value];
  inst._zod.check = (payload) => {
    if (def.inclusive ? payload.value >= def.value : payload.value > def.value) {
      return;
    }
    payload.issues.push({
      origin: numericOriginMap[typeof payload.value] ?? origin,
      code: "too_small",
      minimum: typeof def.value === "object" ? def.value.getTime() : def.value,
      input: payload.value,
      inclusive: def.inclusive,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckNumberFormat = /* @__PURE__ */ $constructor("$ZodCheckNumberFormat", (inst, def) => {
  $ZodCheck.init(inst, def);
  def.format = def.format || "float64";
  const isInt = def.format?.includes("int");
  const origin = isInt ? "int" : "number";
  const [minimum, maximum] = NUMBER_FORMAT_RANGES[def.format];
  inst._zod.check = (payload) => {
    const input = payload.value;
    if (isInt) {
      if (!Number.isInteger(input)) {
        payload.issues.push({
          expected: origin,
          format: def.format,
          code: "invalid_type",
          continue: false,
          input,
          inst
        });
        return;
      }
      if (!Number.isSafeInteger(input)) {
        if (input > 0) {
          payload.issues.push({
            input,
            code: "too_big",
            maximum: Number.MAX_SAFE_INTEGER,
            note: "Integers must be within the safe integer range.",
            inst,
            origin,
            inclusive: true,
            continue: !def.abort
          });
        } else {
          payload.issues.push({
            input,
            code: "too_small",
            minimum: Number.MIN_SAFE_INTEGER,
            note: "Integers must be within the safe integer range.",
            inst,
            origin,
            inclusive: true,
            continue: !def.abort
          });
        }
        return;
      }
    }
    if (input < minimum) {
      payload.issues.push({
        origin: "number",
        input,
        code: "too_small",
        minimum,
        inclusive: true,
        inst,
        continue: !def.abort
      });
    }
    if (input > maximum) {
      payload.issues.push({
        origin: "number",
        input,
        code: "too_big",
        maximum,
        inclusive: true,
        inst,
        continue: !def.abort
      });
    }
  };
});
var $ZodCheckMaxLength = /* @__PURE__ */ $constructor("$ZodCheckMaxLength", (inst, def) => {
  var _a2;
  $ZodCheck.init(inst, def);
  (_a2 = inst._zod.def).when ?? (_a2.when = _whenHasLength);
  inst._zod.check = (payload) => {
    const input = payload.value;
    const units = input.length;
    const length = typeof input === "string" && units > def.maximum ? codePointLength(input) : units;
    if (length <= def.maximum)
      return;
    const origin = getLengthableOrigin(input);
    payload.issues.push({
      origin,
      code: "too_big",
      maximum: def.maximum,
      inclusive: true,
      input,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckMinLength = /* @__PURE__ */ $constructor("$ZodCheckMinLength", (inst, def) => {
  var _a2;
  $ZodCheck.init(inst, def);
  (_a2 = inst._zod.def).when ?? (_a2.when = _whenHasLength);
  inst._zod.check = (payload) => {
    const input = payload.value;
    const units = input.length;
    const length = typeof input === "string" && units >= def.minimum && units < def.minimum * 2 ? codePointLength(input) : units;
    if (length >= def.minimum)
      return;
    const origin = getLengthableOrigin(input);
    payload.issues.push({
      origin,
      code: "too_small",
      minimum: def.minimum,
      inclusive: true,
      input,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckStringFormat = /* @__PURE__ */ $constructor("$ZodCheckStringFormat", (inst, def) => {
  var _a2, _b;
  $ZodCheck.init(inst, def);
  if (def.pattern)
    (_a2 = inst._zod).check ?? (_a2.check = (payload) => {
      def.pattern.lastIndex = 0;
      if (def.pattern.test(payload.value))
        return;
      payload.issues.push({
        origin: "string",
        code: "invalid_format",
        format: def.format,
        input: payload.value,
        ...def.pattern ? { pattern: def.pattern.toString() } : {},
        inst,
        continue: !def.abort
      });
    });
  else
    (_b = inst._zod).check ?? (_b.check = () => {
    });
});
var $ZodCheckRegex = /* @__PURE__ */ $constructor("$ZodCheckRegex", (inst, def) => {
  $ZodCheckStringFormat.init(inst, def);
  inst._zod.check = (payload) => {
    def.pattern.lastIndex = 0;
    if (def.pattern.test(payload.value))
      return;
    payload.issues.push({
      origin: "string",
      code: "invalid_format",
      format: "regex",
      input: payload.value,
      pattern: def.pattern.toString(),
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckOverwrite = /* @__PURE__ */ $constructor("$ZodCheckOverwrite", (inst, def) => {
  $ZodCheck.init(inst, def);
  inst._zod.check = (payload) => {
    payload.value = def.tx(payload.value);
  };
});

// node_modules/zod/v4/core/versions.js
var version = {
  major: 4,
  minor: 6,
  patch: 7
};

// node_modules/zod/v4/core/schemas.js
var $ZodType = /* @__PURE__ */ $constructor("$ZodType", (inst, def) => {
  var _a2;
  inst ?? (inst = {});
  inst._zod.def = def;
  inst._zod.bag = inst._zod.bag || {};
  inst._zod.version = version;
  const defChecks = inst._zod.def.checks;
  const checks = inst._zod.traits.has("$ZodCheck") ? [inst, ...defChecks ?? []] : defChecks?.length ? [...defChecks] : [];
  for (const ch of checks) {
    for (const fn of ch._zod.onattach) {
      fn(inst);
    }
  }
  if (checks.length === 0) {
    (_a2 = inst._zod).deferred ?? (_a2.deferred = []);
    inst._zod.deferred?.push(() => {
      inst._zod.run = inst._zod.parse;
    });
  } else {
    const runChecks = (payload, checks2, ctx) => {
      if (payload.memo)
        return payload;
      let isAborted = aborted(payload);
      let asyncResult;
      for (const ch of checks2) {
        if (ch._zod.def.when) {
          if (explicitlyAborted(payload))
            continue;
          const shouldRun = ch._zod.def.when(payload);
          if (!shouldRun)
            continue;
        } else if (isAborted) {
          continue;
        }
        const currLen = payload.issues.length;
        const _ = ch._zod.check(payload);
        if (_ instanceof Promise && ctx?.async === false) {
          throw new $ZodAsyncError();
        }
        if (asyncResult || _ instanceof Promise) {
          asyncResult = (asyncResult ?? Promise.resolve()).then(async () => {
            await _;
            const nextLen = payload.issues.length;
            if (nextLen === currLen)
              return;
            attachSchema(payload.issues, currLen, inst);
            if (!isAborted)
              isAborted = aborted(payload, currLen);
          });
        } else {
          const nextLen = payload.issues.length;
          if (nextLen === currLen)
            continue;
          attachSchema(payload.issues, currLen, inst);
          if (!isAborted)
            isAborted = aborted(payload, currLen);
        }
      }
      if (asyncResult) {
        return asyncResult.then(() => {
          return payload;
        });
      }
      return payload;
    };
    const handleCanaryResult = (canary, payload, ctx) => {
      if (aborted(canary)) {
        canary.aborted = true;
        return canary;
      }
      const checkResult = runChecks(payload, checks, ctx);
      if (checkResult instanceof Promise) {
        if (ctx.async === false)
          throw new $ZodAsyncError();
        return checkResult.then((checkResult2) => inst._zod.parse(checkResult2, ctx));
      }
      return inst._zod.parse(checkResult, ctx);
    };
    inst._zod.run = (payload, ctx) => {
      if (ctx.skipChecks) {
        return inst._zod.parse(payload, ctx);
      }
      if (ctx.direction === "backward") {
        const canary = inst._zod.parse({ value: payload.value, issues: [] }, { ...ctx, skipChecks: true });
        if (canary instanceof Promise) {
          return canary.then((canary2) => {
            return handleCanaryResult(canary2, payload, ctx);
          });
        }
        return handleCanaryResult(canary, payload, ctx);
      }
      const result = inst._zod.parse(payload, ctx);
      if (result instanceof Promise) {
        if (ctx.async === false)
          throw new $ZodAsyncError();
        return result.then((result2) => runChecks(result2, checks, ctx));
      }
      return runChecks(result, checks, ctx);
    };
  }
}, {
  // Wrappers extend this by installing a richer factory over it; reading it eagerly would defeat the laziness.
  get "~standard"() {
    return hide(this, "~standard", standardProps(this));
  },
  set "~standard"(value) {
    own(this, "~standard", value);
  }
});
var toStandardResult = (r, ctx) => r.issues.length ? { issues: r.issues.map((iss) => finalizeIssue(iss, ctx, config())) } : { value: r.value };
async function validateAsync(inst, value) {
  const ctx = { async: true };
  return toStandardResult(await inst._zod.run({ value, issues: [] }, ctx), ctx);
}
function standardProps(inst) {
  return {
    validate: (value) => {
      const ctx = { async: false };
      try {
        const r = inst._zod.run({ value, issues: [] }, ctx);
        if (!(r instanceof Promise))
          return toStandardResult(r, ctx);
      } catch (_) {
      }
      return validateAsync(inst, value);
    },
    vendor: "zod",
    version: 1
  };
}
var $ZodString = /* @__PURE__ */ $constructor("$ZodString", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.pattern = def.pattern ?? anyString;
  inst._zod.parse = (payload, _) => {
    if (def.coerce)
      try {
        payload.value = String(payload.value);
      } catch (_2) {
      }
    if (typeof payload.value === "string")
      return payload;
    payload.issues.push({
      expected: "string",
      code: "invalid_type",
      input: payload.value,
      inst
    });
    return payload;
  };
});
var $ZodNumber = /* @__PURE__ */ $constructor("$ZodNumber", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.pattern = number;
  inst._zod.parse = (payload, _ctx) => {
    if (def.coerce)
      try {
        payload.value = Number(payload.value);
      } catch (_) {
      }
    const input = payload.value;
    if (typeof input === "number" && !Number.isNaN(input) && Number.isFinite(input)) {
      return payload;
    }
    const received = typeof input === "number" ? Number.isNaN(input) ? "NaN" : !Number.isFinite(input) ? String(input) : void 0 : void 0;
    payload.issues.push({
      expected: "number",
      code: "invalid_type",
      input,
      inst,
      ...received ? { received } : {}
    });
    return payload;
  };
});
var $ZodNumberFormat = /* @__PURE__ */ $constructor("$ZodNumberFormat", (inst, def) => {
  $ZodCheckNumberFormat.init(inst, def);
  $ZodNumber.init(inst, def);
});
var $ZodBoolean = /* @__PURE__ */ $constructor("$ZodBoolean", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.pattern = boolean;
  inst._zod.parse = (payload, _ctx) => {
    if (def.coerce)
      try {
        payload.value = Boolean(payload.value);
      } catch (_) {
      }
    const input = payload.value;
    if (typeof input === "boolean")
      return payload;
    payload.issues.push({
      expected: "boolean",
      code: "invalid_type",
      input,
      inst
    });
    return payload;
  };
});
var $ZodBigInt = /* @__PURE__ */ $constructor("$ZodBigInt", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.pattern = bigint;
  inst._zod.parse = (payload, _ctx) => {
    if (def.coerce)
      try {
        payload.value = BigInt(payload.value);
      } catch (_) {
      }
    if (typeof payload.value === "bigint")
      return payload;
    payload.issues.push({
      expected: "bigint",
      code: "invalid_type",
      input: payload.value,
      inst
    });
    return payload;
  };
});
var $ZodNull = /* @__PURE__ */ $constructor("$ZodNull", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.pattern = _null;
  inst._zod.values = /* @__PURE__ */ new Set([null]);
  inst._zod.parse = (payload, _ctx) => {
    const input = payload.value;
    if (input === null)
      return payload;
    payload.issues.push({
      expected: "null",
      code: "invalid_type",
      input,
      inst
    });
    return payload;
  };
});
var $ZodUnknown = /* @__PURE__ */ $constructor("$ZodUnknown", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.parse = (payload) => payload;
});
var $ZodDate = /* @__PURE__ */ $constructor("$ZodDate", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.parse = (payload, _ctx) => {
    if (def.coerce) {
      try {
        payload.value = new Date(payload.value);
      } catch (_err) {
      }
    }
    const input = payload.value;
    const isDate = input instanceof Date;
    const isValidDate = isDate && !Number.isNaN(input.getTime());
    if (isValidDate)
      return payload;
    payload.issues.push({
      expected: "date",
      code: "invalid_type",
      input,
      ...isDate ? { received: "Invalid Date" } : {},
      inst
    });
    return payload;
  };
});
function capSize(inst, size) {
  const caps = sizeCaps(inst._zod.def.checks);
  if (!caps.length)
    return;
  const cap = Math.min(...caps.map((c) => c[0]));
  const parse2 = inst._zod.parse;
  inst._zod.parse = (payload, ctx) => {
    const n = size(payload.value);
    if (n > cap && !ctx?.skipChecks && ctx?.direction !== "backward") {
      for (const [max, ch] of sizeCaps(inst._zod.def.checks)) {
        if (n > max && ch._zod.def.when(payload)) {
          const start = payload.issues.length;
          ch._zod.check(payload);
          payload.issues[start].continue = false;
          attachSchema(payload.issues, start, inst);
          return payload;
        }
      }
    }
    return parse2(payload, ctx);
  };
}
var arraySize = (input) => Array.isArray(input) ? input.length : -1;
function handleArrayResult(result, final, index) {
  if (result.issues.length) {
    final.issues.push(...prefixIssues(index, result.issues));
  }
  final.value[index] = result.value;
}
var $ZodArray = /* @__PURE__ */ $constructor("$ZodArray", (inst, def) => {
  $ZodType.init(inst, def);
  const memo = globalConfig.memoizer;
  memo?.attach(inst);
  inst._zod.parse = (payload, ctx) => {
    const input = payload.value;
    if (!Array.isArray(input)) {
      payload.issues.push({
        expected: "array",
        code: "invalid_type",
        input,
        inst
      });
      return payload;
    }
    payload.value = memo ? memo.alloc(inst, payload, Array(input.length), ctx) : Array(input.length);
    const proms = [];
    const abortEarly = ctx?.abortEarly;
    for (let i = 0; i < input.length; i++) {
      const item = input[i];
      const result = def.element._zod.run({
        value: item,
        issues: []
      }, ctx);
      if (result instanceof Promise) {
        proms.push(result.then((result2) => handleArrayResult(result2, payload, i)));
      } else {
        handleArrayResult(result, payload, i);
        if (abortEarly && result.issues.length !== 0 && aborted(result))
          break;
      }
    }
    if (proms.length) {
      return Promise.all(proms).then(() => payload);
    }
    return payload;
  };
  capSize(inst, arraySize);
});
function handlePropertyResult(result, final, key, input, optin, optout) {
  const isPresent = key in input;
  const isOptionalOut = optout === "optional";
  if (!isPresent && isOptionalOut && optin === "optional") {
    return;
  }
  if (result.issues.length) {
    if (optin !== void 0 && isOptionalOut && !isPresent) {
      return;
    }
    final.issues.push(...prefixIssues(key, result.issues));
  }
  if (!isPresent && optin === void 0) {
    if (!result.issues.length) {
      final.issues.push({
        code: "invalid_type",
        expected: "nonoptional",
        input: void 0,
        path: [key]
      });
    }
    return;
  }
  if (result.value === void 0) {
    if (isPresent || optin === "defaulted" && !isOptionalOut) {
      final.value[key] = void 0;
    }
  } else {
    final.value[key] = result.value;
  }
}
var NO_SYMBOL_KEYS = [];
function normalizeDef(def) {
  const keys2 = Object.keys(def.shape);
  const ownSymbols = Object.getOwnPropertySymbols(def.shape);
  const symbolKeys = ownSymbols.length ? ownSymbols : NO_SYMBOL_KEYS;
  const allKeys = symbolKeys.length ? [...keys2, ...symbolKeys] : keys2;
  for (const k of allKeys) {
    if (!def.shape?.[k]?._zod?.traits?.has("$ZodType")) {
      throw new Error(`Invalid element at key "${String(k)}": expected a Zod schema`);
    }
  }
  const okeys = optionalKeys(def.shape);
  return {
    ...def,
    allKeys,
    symbolKeys,
    // string-only: handleCatchall matches it against `for...in`, which never yields a symbol
    keySet: new Set(keys2),
    numKeys: keys2.length,
    optionalKeys: new Set(okeys)
  };
}
function handleCatchall(proms, input, payload, ctx, def, inst, abortEarly) {
  const unrecognized = [];
  const keySet = def.keySet;
  const _catchall = def.catchall._zod;
  const t = _catchall.def.type;
  const optin = _catchall.optin;
  const optout = _catchall.optout;
  let seen = 0;
  for (const key in input) {
    if (abortEarly && payload.issues.length !== seen) {
      if (aborted(payload, seen))
        break;
      seen = payload.issues.length;
    }
    if (keySet.has(key))
      continue;
    if (key === "__proto__") {
      if (t === "never")
        unrecognized.push(key);
      continue;
    }
    if (t === "never") {
      unrecognized.push(key);
      continue;
    }
    const r = _catchall.run({ value: input[key], issues: [] }, ctx);
    if (r instanceof Promise) {
      proms.push(r.then((r2) => handlePropertyResult(r2, payload, key, input, optin, optout)));
    } else {
      handlePropertyResult(r, payload, key, input, optin, optout);
    }
  }
  if (unrecognized.length) {
    payload.issues.push({
      code: "unrecognized_keys",
      keys: unrecognized,
      input,
      inst,
      // Describes the shape of the input, not the validity of the parsed value, so it never aborts. The parse still fails; the schema's own checks just get to run first, and an enclosing intersection can reconcile the key against a sibling operand.
      continue: true
    });
  }
  if (!proms.length)
    return payload;
  return Promise.all(proms).then(() => {
    return payload;
  });
}
var $ZodObject = /* @__PURE__ */ $constructor("$ZodObject", (inst, def) => {
  $ZodType.init(inst, def);
  const desc = Object.getOwnPropertyDescriptor(def, "shape");
  const sh = desc?.get ? desc.get.raw : def.shape ?? {};
  if (sh) {
    const get2 = () => {
      const newSh = { ...sh };
      Object.defineProperty(def, "shape", { value: newSh });
      get2.raw = newSh;
      return newSh;
    };
    get2.raw = sh;
    Object.defineProperty(def, "shape", { get: get2 });
  }
  const _normalized = cached(() => normalizeDef(def));
  defineLazyInternal(inst, "propValues", (zod) => {
    const shape = zod.def.shape;
    const propValues = {};
    for (const key in shape) {
      const field = shape[key]._zod;
      if (field.values) {
        if (!Object.prototype.hasOwnProperty.call(propValues, key)) {
          assignProp(propValues, key, /* @__PURE__ */ new Set());
        }
        for (const v of field.values)
          propValues[key].add(v);
        if (field.optin !== void 0)
          propValues[key].add(void 0);
      }
    }
    return propValues;
  });
  const isObject3 = isObject2;
  const catchall = def.catchall;
  let value;
  const memo = globalConfig.memoizer;
  memo?.attach(inst);
  inst._zod.parse = (payload, ctx) => {
    value ?? (value = _normalized.value);
    const input = payload.value;
    if (!isObject3(input)) {
      payload.issues.push({
        expected: "object",
        code: "invalid_type",
        input,
        inst
      });
      return payload;
    }
    payload.value = memo ? memo.alloc(inst, payload, {}, ctx) : {};
    const proms = [];
    const shape = value.shape;
    const abortEarly = ctx?.abortEarly;
    let seen = payload.issues.length;
    for (const key of value.allKeys) {
      if (abortEarly && payload.issues.length !== seen) {
        if (aborted(payload, seen))
          break;
        seen = payload.issues.length;
      }
      if (key === "__proto__")
        continue;
      const el = shape[key];
      const optin = el._zod.optin;
      const optout = el._zod.optout;
      const r = el._zod.run({ value: input[key], issues: [] }, ctx);
      if (r instanceof Promise) {
        proms.push(r.then((r2) => handlePropertyResult(r2, payload, key, input, optin, optout)));
      } else {
        handlePropertyResult(r, payload, key, input, optin, optout);
      }
    }
    if (!catchall) {
      return proms.length ? Promise.all(proms).then(() => payload) : payload;
    }
    return handleCatchall(proms, input, payload, ctx, _normalized.value, inst, abortEarly === true);
  };
});
function handleUnionResults(results, final, inst, ctx) {
  for (const result of results) {
    if (result.issues.length === 0) {
      final.value = result.value;
      return final;
    }
  }
  const nonaborted = results.filter((r) => !aborted(r));
  if (nonaborted.length === 1) {
    final.value = nonaborted[0].value;
    return nonaborted[0];
  }
  final.issues.push({
    code: "invalid_union",
    input: final.value,
    inst,
    errors: results.map((result) => result.issues.map((iss) => finalizeIssue(iss, ctx, config())))
  });
  return final;
}
var $ZodUnion = /* @__PURE__ */ $constructor("$ZodUnion", (inst, def) => {
  $ZodType.init(inst, def);
  defineLazyInternal(inst, "optin", (zod) => zod.def.options.some((o) => o._zod.optin === "defaulted") ? "defaulted" : zod.def.options.some((o) => o._zod.optin !== void 0) ? "optional" : void 0);
  defineLazyInternal(inst, "optout", (zod) => zod.def.options.some((o) => o._zod.optout === "optional") ? "optional" : void 0);
  defineLazyInternal(inst, "values", (zod) => {
    if (zod.def.options.every((o) => o._zod.values)) {
      return new Set(zod.def.options.flatMap((option) => Array.from(option._zod.values)));
    }
    return void 0;
  });
  defineLazyInternal(inst, "pattern", (zod) => {
    if (zod.def.options.every((o) => o._zod.pattern)) {
      const patterns = zod.def.options.map((o) => o._zod.pattern);
      return new RegExp(`^(${patterns.map((p) => cleanRegex(p.source)).join("|")})$`);
    }
    return void 0;
  });
  const first = def.options.length === 1 ? def.options[0]._zod.run : null;
  inst._zod.parse = (payload, ctx) => {
    if (first) {
      return first(payload, ctx);
    }
    let async = false;
    const results = [];
    for (const option of def.options) {
      const result = option._zod.run({
        value: payload.value,
        issues: []
      }, ctx);
      if (result instanceof Promise) {
        results.push(result);
        async = true;
      } else {
        if (result.issues.length === 0)
          return result;
        results.push(result);
      }
    }
    if (!async)
      return handleUnionResults(results, payload, inst, ctx);
    return Promise.all(results).then((results2) => {
      return handleUnionResults(results2, payload, inst, ctx);
    });
  };
});
function discriminatorMap(def) {
  const map = /* @__PURE__ */ new Map();
  for (const option of def.options) {
    const values = option._zod.propValues?.[def.discriminator];
    if (!values || values.size === 0)
      throw new Error(`Invalid discriminated union option at index "${def.options.indexOf(option)}"`);
    for (const value of values) {
      if (map.has(value)) {
        if (value !== void 0)
          throw new Error(`Duplicate discriminator value "${String(value)}"`);
        map.set(value, null);
      } else {
        map.set(value, option);
      }
    }
  }
  return map;
}
var $ZodDiscriminatedUnion = /* @__PURE__ */ $constructor("$ZodDiscriminatedUnion", (inst, def) => {
  def.inclusive = false;
  $ZodUnion.init(inst, def);
  const _super = inst._zod.parse;
  defineLazyInternal(inst, "propValues", (zod) => {
    const propValues = {};
    let undefinedCount = 0;
    for (const option of zod.def.options) {
      const pv = option._zod.propValues;
      if (!pv || Object.keys(pv).length === 0)
        throw new Error(`Invalid discriminated union option at index "${zod.def.options.indexOf(option)}"`);
      if (pv[zod.def.discriminator]?.has(void 0))
        undefinedCount++;
      for (const [k, v] of Object.entries(pv)) {
        if (!Object.prototype.hasOwnProperty.call(propValues, k)) {
          assignProp(propValues, k, /* @__PURE__ */ new Set());
        }
        for (const val of v) {
          propValues[k].add(val);
        }
      }
    }
    if (!zod.def.unionFallback && undefinedCount > 1)
      propValues[zod.def.discriminator]?.delete(void 0);
    return propValues;
  });
  def.options.forEach((option, i) => {
    const propShape = rawShape(option._zod.def);
    if (propShape && !Object.prototype.hasOwnProperty.call(propShape, def.discriminator)) {
      throw new Error(`Invalid discriminated union option at index "${i}"`);
    }
  });
  const disc = cached(() => discriminatorMap(def));
  inst._zod.parse = (payload, ctx) => {
    const input = payload.value;
    if (!isObject2(input)) {
      payload.issues.push({
        code: "invalid_type",
        expected: "object",
        input,
        inst
      });
      return payload;
    }
    const value = input?.[def.discriminator];
    const opt = disc.value.get(value);
    if (opt && (value !== void 0 || ctx.direction !== "backward")) {
      return opt._zod.run(payload, ctx);
    }
    if (def.unionFallback || ctx.direction === "backward") {
      return _super(payload, ctx);
    }
    payload.issues.push({
      code: "invalid_union",
      errors: [],
      note: "No matching discriminator",
      discriminator: def.discriminator,
      options: Array.from(disc.value.keys()).filter((value2) => disc.value.get(value2) !== null),
      input,
      path: [def.discriminator],
      inst
    });
    return payload;
  };
});
var $ZodEnum = /* @__PURE__ */ $constructor("$ZodEnum", (inst, def) => {
  $ZodType.init(inst, def);
  const values = getEnumValues(def.entries);
  const valuesSet = new Set(values);
  inst._zod.values = valuesSet;
  defineLazyInternal(inst, "pattern", (zod) => {
    const patternValues = getEnumValues(zod.def.entries).filter((k) => propertyKeyTypes.has(typeof k));
    return new RegExp(patternValues.length ? `^(${patternValues.map((o) => escapeRegex(o.toString())).join("|")})$` : "^[^\\s\\S]$");
  });
  inst._zod.parse = (payload, _ctx) => {
    const input = payload.value;
    if (valuesSet.has(input)) {
      return payload;
    }
    payload.issues.push({
      code: "invalid_value",
      values,
      input,
      inst
    });
    return payload;
  };
});
var $ZodLiteral = /* @__PURE__ */ $constructor("$ZodLiteral", (inst, def) => {
  $ZodType.init(inst, def);
  const values = new Set(def.values);
  inst._zod.values = values;
  defineLazyInternal(inst, "pattern", (zod) => {
    const vals = zod.def.values;
    return new RegExp(vals.length ? `^(${vals.map((o) => typeof o === "string" ? escapeRegex(o) : o ? escapeRegex(o.toString()) : String(o)).join("|")})$` : "^[^\\s\\S]$");
  });
  inst._zod.parse = (payload, _ctx) => {
    const input = payload.value;
    if (values.has(input)) {
      return payload;
    }
    payload.issues.push({
      code: "invalid_value",
      values: def.values,
      input,
      inst
    });
    return payload;
  };
});
var $ZodTransform = /* @__PURE__ */ $constructor("$ZodTransform", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.optin = "optional";
  globalConfig.memoizer?.guard(inst);
  inst._zod.parse = (payload, ctx) => {
    if (ctx.direction === "backward") {
      throw new $ZodEncodeError(inst.constructor.name);
    }
    const _out = def.transform(payload.value, payload);
    if (ctx.async) {
      const output = _out instanceof Promise ? _out : Promise.resolve(_out);
      return output.then((output2) => {
        payload.value = output2;
        return payload;
      });
    }
    if (_out instanceof Promise) {
      throw new $ZodAsyncError();
    }
    payload.value = _out;
    return payload;
  };
});
function handleOptionalResult(payload, result) {
  payload.value = result.issues.length ? void 0 : result.value;
  return payload;
}
var $ZodOptional = /* @__PURE__ */ $constructor("$ZodOptional", (inst, def) => {
  $ZodType.init(inst, def);
  defineLazyInternal(inst, "optin", (zod) => zod.def.innerType._zod.optin === "defaulted" ? "defaulted" : "optional");
  inst._zod.optout = "optional";
  defineLazyInternal(inst, "values", (zod) => {
    const values = zod.def.innerType._zod.values;
    return values ? /* @__PURE__ */ new Set([...values, void 0]) : void 0;
  });
  defineLazyInternal(inst, "pattern", (zod) => {
    const pattern = zod.def.innerType._zod.pattern;
    return pattern ? new RegExp(`^(${cleanRegex(pattern.source)})?$`) : void 0;
  });
  inst._zod.parse = (payload, ctx) => {
    if (payload.value === void 0) {
      if (def.innerType._zod.optin !== "defaulted")
        return payload;
      const result = def.innerType._zod.run({ value: payload.value, issues: [] }, ctx);
      if (result instanceof Promise)
        return result.then((result2) => handleOptionalResult(payload, result2));
      return handleOptionalResult(payload, result);
    }
    return def.innerType._zod.run(payload, ctx);
  };
});
var $ZodNullable = /* @__PURE__ */ $constructor("$ZodNullable", (inst, def) => {
  $ZodType.init(inst, def);
  defineLazyInternal(inst, "optin", (zod) => zod.def.innerType._zod.optin);
  defineLazyInternal(inst, "optout", (zod) => zod.def.innerType._zod.optout);
  defineLazyInternal(inst, "pattern", (zod) => {
    const pattern = zod.def.innerType._zod.pattern;
    return pattern ? new RegExp(`^(${cleanRegex(pattern.source)}|null)$`) : void 0;
  });
  defineLazyInternal(inst, "values", (zod) => {
    return zod.def.innerType._zod.values ? /* @__PURE__ */ new Set([...zod.def.innerType._zod.values, null]) : void 0;
  });
  inst._zod.parse = (payload, ctx) => {
    if (payload.value === null)
      return payload;
    return def.innerType._zod.run(payload, ctx);
  };
});
var $ZodDefault = /* @__PURE__ */ $constructor("$ZodDefault", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.optin = "defaulted";
  defineLazyInternal(inst, "values", (zod) => zod.def.innerType._zod.values);
  inst._zod.parse = (payload, ctx) => {
    if (ctx.direction === "backward") {
      return def.innerType._zod.run(payload, ctx);
    }
    if (payload.value === void 0) {
      payload.value = def.defaultValue;
      return payload;
    }
    const result = def.innerType._zod.run(payload, ctx);
    if (result instanceof Promise) {
      return result.then((result2) => handleDefaultResult(result2, def));
    }
    return handleDefaultResult(result, def);
  };
});
function handleDefaultResult(payload, def) {
  if (payload.value === void 0) {
    payload.value = def.defaultValue;
  }
  return payload;
}
var $ZodPipe = /* @__PURE__ */ $constructor("$ZodPipe", (inst, def) => {
  $ZodType.init(inst, def);
  defineLazyInternal(inst, "values", (zod) => zod.def.in._zod.values);
  defineLazyInternal(inst, "optin", (zod) => zod.def.in._zod.optin);
  defineLazyInternal(inst, "optout", (zod) => zod.def.out._zod.optout);
  defineLazyInternal(inst, "propValues", (zod) => zod.def.in._zod.propValues);
  inst._zod.parse = (payload, ctx) => {
    if (ctx.direction === "backward") {
      const right = def.out._zod.run(payload, ctx);
      if (right instanceof Promise) {
        return right.then((right2) => handlePipeResult(right2, def.in, ctx));
      }
      return handlePipeResult(right, def.in, ctx);
    }
    const left = def.in._zod.run(payload, ctx);
    if (left instanceof Promise) {
      return left.then((left2) => handlePipeResult(left2, def.out, ctx));
    }
    return handlePipeResult(left, def.out, ctx);
  };
});
function handlePipeResult(left, next, ctx) {
  if (left.issues.some((iss) => iss.code !== "unrecognized_keys")) {
    left.aborted = true;
    return left;
  }
  return next._zod.run({ value: left.value, issues: left.issues }, ctx);
}
var $ZodCodec = /* @__PURE__ */ $constructor("$ZodCodec", (inst, def) => {
  $ZodType.init(inst, def);
  defineLazyInternal(inst, "values", (zod) => zod.def.in._zod.values);
  defineLazyInternal(inst, "optin", (zod) => zod.def.in._zod.optin);
  defineLazyInternal(inst, "optout", (zod) => zod.def.out._zod.optout);
  defineLazyInternal(inst, "propValues", (zod) => zod.def.in._zod.propValues);
  inst._zod.parse = (payload, ctx) => {
    const direction = ctx.direction || "forward";
    if (direction === "forward") {
      const left = def.in._zod.run(payload, ctx);
      if (left instanceof Promise) {
        return left.then((left2) => handleCodecAResult(left2, def, ctx));
      }
      return handleCodecAResult(left, def, ctx);
    } else {
      const right = def.out._zod.run(payload, ctx);
      if (right instanceof Promise) {
        return right.then((right2) => handleCodecAResult(right2, def, ctx));
      }
      return handleCodecAResult(right, def, ctx);
    }
  };
});
function handleCodecAResult(result, def, ctx) {
  if (result.issues.length) {
    result.aborted = true;
    return result;
  }
  const direction = ctx.direction || "forward";
  if (direction === "forward") {
    const transformed = def.transform(result.value, result);
    if (transformed instanceof Promise) {
      return transformed.then((value) => handleCodecTxResult(result, value, def.out, ctx));
    }
    return handleCodecTxResult(result, transformed, def.out, ctx);
  } else {
    const transformed = def.reverseTransform(result.value, result);
    if (transformed instanceof Promise) {
      return transformed.then((value) => handleCodecTxResult(result, value, def.in, ctx));
    }
    return handleCodecTxResult(result, transformed, def.in, ctx);
  }
}
function handleCodecTxResult(left, value, nextSchema, ctx) {
  if (left.issues.length) {
    left.aborted = true;
    return left;
  }
  return nextSchema._zod.run({ value, issues: left.issues }, ctx);
}
var $ZodReadonly = /* @__PURE__ */ $constructor("$ZodReadonly", (inst, def) => {
  $ZodType.init(inst, def);
  defineLazyInternal(inst, "propValues", (zod) => zod.def.innerType._zod.propValues);
  defineLazyInternal(inst, "values", (zod) => zod.def.innerType._zod.values);
  defineLazyInternal(inst, "optin", (zod) => zod.def.innerType?._zod?.optin);
  defineLazyInternal(inst, "optout", (zod) => zod.def.innerType?._zod?.optout);
  inst._zod.parse = (payload, ctx) => {
    if (ctx.direction === "backward") {
      return def.innerType._zod.run(payload, ctx);
    }
    const result = def.innerType._zod.run(payload, ctx);
    if (result instanceof Promise) {
      return result.then(handleReadonlyResult);
    }
    return handleReadonlyResult(result);
  };
});
function handleReadonlyResult(payload) {
  if (!payload.memo)
    payload.value = Object.freeze(payload.value);
  return payload;
}
var $ZodCustom = /* @__PURE__ */ $constructor("$ZodCustom", (inst, def) => {
  $ZodCheck.init(inst, def);
  $ZodType.init(inst, def);
  inst._zod.parse = (payload, _) => {
    return payload;
  };
  inst._zod.check = (payload) => {
    const input = payload.value;
    const r = def.fn(input);
    if (r instanceof Promise) {
      return r.then((r2) => handleRefineResult(r2, payload, input, inst));
    }
    handleRefineResult(r, payload, input, inst);
    return;
  };
});
function handleRefineResult(result, payload, input, inst) {
  if (!result) {
    const _iss = {
      code: "custom",
      input,
      inst,
      // incorporates params.error into issue reporting
      path: [...inst._zod.def.path ?? []],
      // incorporates params.error into issue reporting
      continue: !inst._zod.def.abort
      // params: inst._zod.def.params,
    };
    if (inst._zod.def.params)
      _iss.params = inst._zod.def.params;
    payload.issues.push(issue(_iss));
  }
}

// node_modules/zod/v4/core/api.js
function snapshotChecks(def) {
  if (def.checks)
    def.checks = [...def.checks];
  return def;
}
// @__NO_SIDE_EFFECTS__
function _string(Class, params2) {
  return new Class(snapshotChecks({ type: "string", ...normalizeParams(params2) }));
}
// @__NO_SIDE_EFFECTS__
function _coercedString(Class, params2) {
  return new Class(snapshotChecks({ type: "string", coerce: true, ...normalizeParams(params2) }));
}
// @__NO_SIDE_EFFECTS__
function _number(Class, params2) {
  return new Class(snapshotChecks({ type: "number", checks: [], ...normalizeParams(params2) }));
}
// @__NO_SIDE_EFFECTS__
function _coercedNumber(Class, params2) {
  return new Class(snapshotChecks({ type: "number", coerce: true, checks: [], ...normalizeParams(params2) }));
}
// @__NO_SIDE_EFFECTS__
function _int(Class, params2) {
  return new Class({
    type: "number",
    check: "number_format",
    abort: false,
    format: "safeint",
    ...normalizeParams(params2)
  });
}
// @__NO_SIDE_EFFECTS__
function _boolean(Class, params2) {
  return new Class({
    type: "boolean",
    ...normalizeParams(params2)
  });
}
// @__NO_SIDE_EFFECTS__
function _coercedBoolean(Class, params2) {
  return new Class({
    type: "boolean",
    coerce: true,
    ...normalizeParams(params2)
  });
}
// @__NO_SIDE_EFFECTS__
function _coercedBigint(Class, params2) {
  return new Class({
    type: "bigint",
    coerce: true,
    ...normalizeParams(params2)
  });
}
// @__NO_SIDE_EFFECTS__
function _null2(Class, params2) {
  return new Class({
    type: "null",
    ...normalizeParams(params2)
  });
}
// @__NO_SIDE_EFFECTS__
function _unknown(Class) {
  return new Class({
    type: "unknown"
  });
}
// @__NO_SIDE_EFFECTS__
function _coercedDate(Class, params2) {
  return new Class({
    type: "date",
    coerce: true,
    ...normalizeParams(params2)
  });
}
// @__NO_SIDE_EFFECTS__
function _lte(value, params2) {
  return new $ZodCheckLessThan({
    check: "less_than",
    ...normalizeParams(params2),
    value,
    inclusive: true
  });
}
// @__NO_SIDE_EFFECTS__
function _gte(value, params2) {
  return new $ZodCheckGreaterThan({
    check: "greater_than",
    ...normalizeParams(params2),
    value,
    inclusive: true
  });
}
// @__NO_SIDE_EFFECTS__
function _maxLength(maximum, params2) {
  const ch = new $ZodCheckMaxLength({
    check: "max_length",
    ...normalizeParams(params2),
    maximum
  });
  return ch;
}
// @__NO_SIDE_EFFECTS__
function _minLength(minimum, params2) {
  return new $ZodCheckMinLength({
    check: "min_length",
    ...normalizeParams(params2),
    minimum
  });
}
// @__NO_SIDE_EFFECTS__
function _regex(pattern, params2) {
  return new $ZodCheckRegex({
    check: "string_format",
    format: "regex",
    ...normalizeParams(params2),
    pattern
  });
}
// @__NO_SIDE_EFFECTS__
function _overwrite(tx) {
  return new $ZodCheckOverwrite({
    check: "overwrite",
    tx
  });
}
// @__NO_SIDE_EFFECTS__
function _trim() {
  return /* @__PURE__ */ _overwrite((input) => input.trim());
}
// @__NO_SIDE_EFFECTS__
function _custom(Class, fn, _params) {
  const norm = normalizeParams(_params);
  norm.abort ?? (norm.abort = true);
  const schema = new Class({
    type: "custom",
    check: "custom",
    fn,
    ...norm
  });
  return schema;
}
// @__NO_SIDE_EFFECTS__
function _refine(Class, fn, _params) {
  const schema = new Class({
    type: "custom",
    check: "custom",
    fn,
    ...normalizeParams(_params)
  });
  return schema;
}
// @__NO_SIDE_EFFECTS__
function _stringbool(Classes, _params) {
  const params2 = normalizeParams(_params);
  let truthyArray = params2.truthy ?? ["true", "1", "yes", "on", "y", "enabled"];
  let falsyArray = params2.falsy ?? ["false", "0", "no", "off", "n", "disabled"];
  if (params2.case !== "sensitive") {
    truthyArray = truthyArray.map((v) => typeof v === "string" ? v.toLowerCase() : v);
    falsyArray = falsyArray.map((v) => typeof v === "string" ? v.toLowerCase() : v);
  }
  const truthySet = new Set(truthyArray);
  const falsySet = new Set(falsyArray);
  const _Codec = Classes.Codec ?? $ZodCodec;
  const _Boolean = Classes.Boolean ?? $ZodBoolean;
  const _String = Classes.String ?? $ZodString;
  const stringSchema = new _String({ type: "string", error: params2.error });
  const booleanSchema = new _Boolean({ type: "boolean", error: params2.error });
  const codec = new _Codec({
    type: "pipe",
    in: stringSchema,
    out: booleanSchema,
    transform: ((input, payload) => {
      let data = input;
      if (params2.case !== "sensitive")
        data = data.toLowerCase();
      if (truthySet.has(data)) {
        return true;
      } else if (falsySet.has(data)) {
        return false;
      } else {
        payload.issues.push({
          code: "invalid_value",
          expected: "stringbool",
          values: [...truthySet, ...falsySet],
          input: payload.value,
          inst: codec,
          continue: false
        });
        return {};
      }
    }),
    reverseTransform: ((input, _payload) => {
      if (input === true) {
        return truthyArray[0] || "true";
      } else {
        return falsyArray[0] || "false";
      }
    }),
    error: params2.error
  });
  codec._zod.bag.truthy = truthyArray;
  codec._zod.bag.falsy = falsyArray;
  codec._zod.bag.case = params2.case ?? "insensitive";
  return codec;
}

// node_modules/zod/v4/mini/schemas.js
var ZodMiniType = /* @__PURE__ */ $constructor("ZodMiniType", (inst, def) => {
  if (!inst._zod)
    throw new Error("Uninitialized schema in ZodMiniType.");
  $ZodType.init(inst, def);
  inst.def = def;
  inst.type = def.type;
}, {
  // `with` is an alias for `check`: the same function object, not a wrapper.
  get with() {
    return this.check;
  },
  set with(value) {
    own(this, "with", value);
  },
  parse(data, params2) {
    return parse(this, data, params2, { callee: this.parse });
  },
  parseAsync(data, params2) {
    return parseAsync(this, data, params2, { callee: this.parseAsync });
  },
  safeParse(data, params2) {
    return safeParse(this, data, params2);
  },
  safeParseAsync(data, params2) {
    return safeParseAsync(this, data, params2);
  },
  check(...checks) {
    const def = this.def;
    return this.clone({
      ...def,
      checks: [
        ...def.checks ?? [],
        ...checks.map((ch) => typeof ch === "function" ? { _zod: { check: ch, def: { check: "custom" }, onattach: [] } } : ch)
      ]
    }, { parent: true });
  },
  clone(_def, params2) {
    return clone(this, _def, params2);
  },
  brand() {
    return this;
  },
  register(reg, meta2) {
    reg.add(this, meta2);
    return this;
  },
  apply(fn, ...args) {
    return args.length === 0 ? fn(this) : fn(this, ...args);
  }
});
var ZodMiniString = /* @__PURE__ */ $constructor("ZodMiniString", (inst, def) => {
  $ZodString.init(inst, def);
  ZodMiniType.init(inst, def);
});
// @__NO_SIDE_EFFECTS__
function string2(params2) {
  return _string(ZodMiniString, params2);
}
var ZodMiniNumber = /* @__PURE__ */ $constructor("ZodMiniNumber", (inst, def) => {
  $ZodNumber.init(inst, def);
  ZodMiniType.init(inst, def);
});
// @__NO_SIDE_EFFECTS__
function number2(params2) {
  return _number(ZodMiniNumber, params2);
}
var ZodMiniNumberFormat = /* @__PURE__ */ $constructor("ZodMiniNumberFormat", (inst, def) => {
  $ZodNumberFormat.init(inst, def);
  ZodMiniNumber.init(inst, def);
});
function int(params2) {
  return _int(ZodMiniNumberFormat, params2);
}
var ZodMiniBoolean = /* @__PURE__ */ $constructor("ZodMiniBoolean", (inst, def) => {
  $ZodBoolean.init(inst, def);
  ZodMiniType.init(inst, def);
});
// @__NO_SIDE_EFFECTS__
function boolean2(params2) {
  return _boolean(ZodMiniBoolean, params2);
}
var ZodMiniBigInt = /* @__PURE__ */ $constructor("ZodMiniBigInt", (inst, def) => {
  $ZodBigInt.init(inst, def);
  ZodMiniType.init(inst, def);
});
var ZodMiniNull = /* @__PURE__ */ $constructor("ZodMiniNull", (inst, def) => {
  $ZodNull.init(inst, def);
  ZodMiniType.init(inst, def);
});
// @__NO_SIDE_EFFECTS__
function _null3(params2) {
  return _null2(ZodMiniNull, params2);
}
var ZodMiniUnknown = /* @__PURE__ */ $constructor("ZodMiniUnknown", (inst, def) => {
  $ZodUnknown.init(inst, def);
  ZodMiniType.init(inst, def);
});
// @__NO_SIDE_EFFECTS__
function unknown() {
  return _unknown(ZodMiniUnknown);
}
var ZodMiniDate = /* @__PURE__ */ $constructor("ZodMiniDate", (inst, def) => {
  $ZodDate.init(inst, def);
  ZodMiniType.init(inst, def);
});
var ZodMiniArray = /* @__PURE__ */ $constructor("ZodMiniArray", (inst, def) => {
  $ZodArray.init(inst, def);
  ZodMiniType.init(inst, def);
});
// @__NO_SIDE_EFFECTS__
function array(element, params2) {
  return new ZodMiniArray({
    type: "array",
    element,
    ...normalizeParams(params2)
  });
}
var ZodMiniObject = /* @__PURE__ */ $constructor("ZodMiniObject", (inst, def) => {
  $ZodObject.init(inst, def);
  ZodMiniType.init(inst, def);
  installLazyProp(inst, "shape", (self2) => self2._zod.def.shape, false);
});
// @__NO_SIDE_EFFECTS__
function object(shape, params2) {
  const def = {
    type: "object",
    shape: shape ?? {},
    ...normalizeParams(params2)
  };
  return new ZodMiniObject(def);
}
// @__NO_SIDE_EFFECTS__
function extend2(schema, shape) {
  return extend(schema, shape);
}
// @__NO_SIDE_EFFECTS__
function pick2(schema, mask) {
  return pick(schema, mask);
}
// @__NO_SIDE_EFFECTS__
function omit3(schema, mask) {
  return omit2(schema, mask);
}
// @__NO_SIDE_EFFECTS__
function partial2(schema, mask) {
  const def = schema._zod.def;
  if (def.type !== "tuple")
    return partial(ZodMiniOptional, schema, mask);
  if (def.checks?.length)
    throw new Error(".partial() cannot be used on tuple schemas containing refinements");
  return clone(schema, {
    ...def,
    items: def.items.map((item) => new ZodMiniOptional({ type: "optional", innerType: item }))
  });
}
var ZodMiniUnion = /* @__PURE__ */ $constructor("ZodMiniUnion", (inst, def) => {
  $ZodUnion.init(inst, def);
  ZodMiniType.init(inst, def);
});
// @__NO_SIDE_EFFECTS__
function union(options, params2) {
  return new ZodMiniUnion({
    type: "union",
    options,
    ...normalizeParams(params2)
  });
}
var ZodMiniDiscriminatedUnion = /* @__PURE__ */ $constructor("ZodMiniDiscriminatedUnion", (inst, def) => {
  $ZodDiscriminatedUnion.init(inst, def);
  ZodMiniType.init(inst, def);
});
// @__NO_SIDE_EFFECTS__
function discriminatedUnion(discriminator, options, params2) {
  return new ZodMiniDiscriminatedUnion({
    type: "union",
    options,
    discriminator,
    ...normalizeParams(params2)
  });
}
var ZodMiniEnum = /* @__PURE__ */ $constructor("ZodMiniEnum", (inst, def) => {
  $ZodEnum.init(inst, def);
  ZodMiniType.init(inst, def);
  inst.options = [...inst._zod.values];
});
// @__NO_SIDE_EFFECTS__
function _enum(values, params2) {
  const entries = Array.isArray(values) ? Object.fromEntries(values.map((v) => [v, v])) : values;
  return new ZodMiniEnum({
    type: "enum",
    entries,
    ...normalizeParams(params2)
  });
}
var ZodMiniLiteral = /* @__PURE__ */ $constructor("ZodMiniLiteral", (inst, def) => {
  $ZodLiteral.init(inst, def);
  ZodMiniType.init(inst, def);
});
// @__NO_SIDE_EFFECTS__
function literal(value, params2) {
  return new ZodMiniLiteral({
    type: "literal",
    values: Array.isArray(value) ? value : [value],
    ...normalizeParams(params2)
  });
}
var ZodMiniTransform = /* @__PURE__ */ $constructor("ZodMiniTransform", (inst, def) => {
  $ZodTransform.init(inst, def);
  ZodMiniType.init(inst, def);
});
// @__NO_SIDE_EFFECTS__
function transform(fn) {
  return new ZodMiniTransform({
    type: "transform",
    transform: fn
  });
}
var ZodMiniOptional = /* @__PURE__ */ $constructor("ZodMiniOptional", (inst, def) => {
  $ZodOptional.init(inst, def);
  ZodMiniType.init(inst, def);
});
// @__NO_SIDE_EFFECTS__
function optional(innerType) {
  return new ZodMiniOptional({
    type: "optional",
    innerType
  });
}
var ZodMiniNullable = /* @__PURE__ */ $constructor("ZodMiniNullable", (inst, def) => {
  $ZodNullable.init(inst, def);
  ZodMiniType.init(inst, def);
});
// @__NO_SIDE_EFFECTS__
function nullable(innerType) {
  return new ZodMiniNullable({
    type: "nullable",
    innerType
  });
}
// @__NO_SIDE_EFFECTS__
function nullish2(innerType) {
  return /* @__PURE__ */ optional(/* @__PURE__ */ nullable(innerType));
}
var ZodMiniDefault = /* @__PURE__ */ $constructor("ZodMiniDefault", (inst, def) => {
  $ZodDefault.init(inst, def);
  ZodMiniType.init(inst, def);
});
// @__NO_SIDE_EFFECTS__
function _default(innerType, defaultValue) {
  return new ZodMiniDefault({
    type: "default",
    innerType,
    get defaultValue() {
      return typeof defaultValue === "function" ? defaultValue() : shallowClone(defaultValue);
    }
  });
}
var ZodMiniPipe = /* @__PURE__ */ $constructor("ZodMiniPipe", (inst, def) => {
  $ZodPipe.init(inst, def);
  ZodMiniType.init(inst, def);
});
// @__NO_SIDE_EFFECTS__
function pipe(in_, out) {
  return new ZodMiniPipe({
    type: "pipe",
    in: in_,
    out
  });
}
var ZodMiniCodec = /* @__PURE__ */ $constructor("ZodMiniCodec", (inst, def) => {
  ZodMiniPipe.init(inst, def);
  $ZodCodec.init(inst, def);
});
var ZodMiniReadonly = /* @__PURE__ */ $constructor("ZodMiniReadonly", (inst, def) => {
  $ZodReadonly.init(inst, def);
  ZodMiniType.init(inst, def);
});
// @__NO_SIDE_EFFECTS__
function readonly(innerType) {
  return new ZodMiniReadonly({
    type: "readonly",
    innerType
  });
}
var ZodMiniCustom = /* @__PURE__ */ $constructor("ZodMiniCustom", (inst, def) => {
  $ZodCustom.init(inst, def);
  ZodMiniType.init(inst, def);
});
// @__NO_SIDE_EFFECTS__
function custom(fn, _params) {
  return _custom(ZodMiniCustom, fn ?? (() => true), _params);
}
// @__NO_SIDE_EFFECTS__
function refine(fn, _params = {}) {
  return _refine(ZodMiniCustom, fn, _params);
}
var stringbool = (...args) => _stringbool({
  Codec: ZodMiniCodec,
  Boolean: ZodMiniBoolean,
  String: ZodMiniString
}, ...args);

// node_modules/zod/v4/mini/coerce.js
var coerce_exports = {};
__export(coerce_exports, {
  bigint: () => bigint2,
  boolean: () => boolean3,
  date: () => date2,
  number: () => number3,
  string: () => string3
});
// @__NO_SIDE_EFFECTS__
function string3(params2) {
  return _coercedString(ZodMiniString, params2);
}
// @__NO_SIDE_EFFECTS__
function number3(params2) {
  return _coercedNumber(ZodMiniNumber, params2);
}
// @__NO_SIDE_EFFECTS__
function boolean3(params2) {
  return _coercedBoolean(ZodMiniBoolean, params2);
}
// @__NO_SIDE_EFFECTS__
function bigint2(params2) {
  return _coercedBigint(ZodMiniBigInt, params2);
}
// @__NO_SIDE_EFFECTS__
function date2(params2) {
  return _coercedDate(ZodMiniDate, params2);
}

// shared/contract/fields.ts
var count = int().check(_gte(0));
var wholeNumber = pipe(
  pipe(
    union([number2(), string2()], { error: inEnglish(msg`expected a whole number`) }),
    transform((given) => typeof given === "string" && /^\d+$/.test(given) ? Number(given) : given)
  ),
  int({ error: inEnglish(msg`expected a whole number`) }).check(_gte(0))
);
var wholeNumberFrom = (least, most = Number.POSITIVE_INFINITY) => pipe(wholeNumber, number2().check(_gte(least), _lte(most)));
var flag = union([boolean2(), stringbool()], { error: inEnglish(msg`expected true or false`) });
var notBlank = (longest) => string2().check(_maxLength(longest), _regex(/\S/, inEnglish(msg`must not be blank`)));
var title = notBlank(LIMITS.nameLength);
var filename = _default(string2().check(_maxLength(1e3)), "");
var requestId = optional(
  pipe(
    transform(
      (given) => typeof given === "number" ? String(given) : given ?? void 0
    ),
    optional(string2().check(_minLength(1), _maxLength(200)))
  )
);
var byId = object({ id: wholeNumber });
var byBook = object({ uuid: string2() });
var byEntry = object({ uuid: string2(), uid: wholeNumber });

// shared/contract/subjects/author-routes.ts
var campaignIds = readonly(array(nullable(wholeNumber)));
var passageEdit = object({
  from: wholeNumber,
  /** The passages to replace, as the caller saw them. The edit is refused if they are not at `from` any more. */
  expected: readonly(array(string2())),
  /** What takes their place. A line of `---` in a text ends a passage. */
  texts: readonly(array(string2())),
  /** If given, any edit since this revision is a conflict. An insertion has no `expected` text to tell its place by. */
  revision: optional(wholeNumber),
  /** To undo a drop: the `openIn` that it answered. New passages right after a campaign's open ones stay sealed otherwise. */
  openIn: _default(campaignIds, [])
});
var authorRoutes = {
  /** The author's view: passages whether or not they are sealed. `offset` and `limit` count those that have `find`. */
  listPassages: {
    method: "GET",
    path: "/fragments/:id/passages",
    params: byId,
    query: object({
      spoilers: pipe(
        _default(flag, false),
        literal(true, inEnglish(msg`must be true, since the answer holds sealed text`))
      ),
      find: _default(string2().check(_maxLength(200)), ""),
      offset: _default(wholeNumber, 0),
      limit: _default(wholeNumberFrom(1, 1e3), 100)
    }),
    output: json()
  },
  /**
   * Replaces the `expected` passages with `texts`. Every campaign keeps what it has open, and gains nothing sealed.
   * Refusals: `stale-passage`, `partly-open`.
   */
  editPassages: {
    method: "PATCH",
    path: "/fragments/:id/passages",
    params: byId,
    body: passageEdit,
    output: json()
  },
  /** Where the passage that once had this id is now. 404 if it was dropped. */
  findPassage: {
    method: "GET",
    path: "/passages/:id",
    params: byId,
    output: json()
  },
  /** The world's original files of exactly this many bytes, so that a file is not added twice unawares. */
  listFilesOfSize: {
    method: "GET",
    path: "/worlds/:id/fragment-files",
    params: byId,
    query: object({ size: wholeNumber }),
    output: json()
  }
};

// shared/contract/subjects/backup-routes.ts
var backupRoutes = {
  /** The whole library, sealed fragments included. It is streamed, so a link to it saves it as it comes. */
  downloadBackup: { method: "GET", path: "/backup", output: file() },
  /** Replaces the whole library, once the file has been checked and a snapshot taken. */
  restoreBackup: {
    method: "POST",
    path: "/backup/restore",
    stores: "files",
    body: BYTES,
    streamed: true,
    output: json()
  },
  /** Why the library cannot be opened or saved, if so, and its snapshots. Answers in either case. */
  storageState: { method: "GET", path: "/storage", output: json() },
  /** Takes a snapshot. */
  takeSnapshot: { method: "POST", path: "/snapshots", stores: "files", status: 201, output: json() },
  /** Replaces the whole library with a snapshot. */
  restoreSnapshot: {
    method: "POST",
    path: "/snapshots/:id/restore",
    stores: "files",
    params: object({ id: string2() }),
    output: json()
  },
  /** Deletes a snapshot. Refused while the library does not open. */
  deleteSnapshot: {
    method: "DELETE",
    path: "/snapshots/:id",
    stores: "files",
    params: object({ id: string2() }),
    output: json()
  },
  /** Only after `database-damaged`: begins an empty library. The damaged file stays where it was set aside. */
  startEmpty: { method: "POST", path: "/storage/start-empty", stores: "files", output: json() }
};

// shared/lore/rule-set.ts
var RULE_SETS = ["sillytavern", "roleforge"];

// shared/lore/position.ts
var FIXED_POSITIONS = {
  beforeCharacter: "Before Char Defs",
  afterCharacter: "After Char Defs",
  beforeExamples: "Before Example Messages",
  afterExamples: "After Example Messages",
  noteTop: "Top of AN",
  noteBottom: "Bottom of AN",
  outlet: "Outlet"
};
var placeByName = new Map(
  Object.entries(FIXED_POSITIONS).map(([place, name]) => [name.toLowerCase(), place])
);
function parsePosition(text) {
  const name = text.trim().toLowerCase();
  const place = placeByName.get(name);
  if (place) return { place };
  const atDepth = /^@d:?\s*(\d{1,6})(?:\s+(system|user|assistant))?$/.exec(name);
  if (!atDepth) return void 0;
  return { place: "depth", depth: Number(atDepth[1]), role: atDepth[2] ?? "system" };
}

// shared/lore/entry.ts
var FILTER_LOGIC = { any: 0, all: 1, none: 2, notAll: 3 };
var TRIGGERS = ["normal", "continue", "impersonate", "swipe", "regenerate", "quiet"];
var MATCHING_SOURCES = [
  "persona",
  "description",
  "personality",
  "depth_prompt",
  "scenario",
  "creator_notes",
  "scene",
  "world_state"
];
var BEHAVIOURS = ["sillytavern", "v3", "risuai", "agnai"];

// shared/lore/required-certainty.ts
var REQUIRED_CERTAINTIES = ["speculative", "partial", "confirmed", "complete"];

// shared/contract/entry-schema.ts
var texts = array(string2());
var openRecord = custom(
  (value) => typeof value === "object" && value !== null && !Array.isArray(value),
  inEnglish(msg`expected an object`)
);
var POSITION_EXPECTED = msg`expected ${Object.values(FIXED_POSITIONS).join(", ")}, or a depth such as "@D:3 system"`;
var position = string2().check(refine(parsePosition, { params: { message: POSITION_EXPECTED } }));
var fields = {
  key: readonly(texts),
  optional_filter: readonly(texts),
  title_memo: string2(),
  content: string2(),
  enabled: boolean2(),
  constant: boolean2(),
  vectorized: boolean2(),
  selective: boolean2(),
  selectiveLogic: literal(Object.values(FILTER_LOGIC)),
  insertion_order: number2(),
  insertion_position: position,
  outletName: string2(),
  preventRecursion: boolean2(),
  excludeRecursion: boolean2(),
  delayUntilRecursion: count,
  probability: number2().check(_gte(0), _lte(100)),
  useProbability: boolean2(),
  depth: nullable(count),
  caseSensitive: nullable(boolean2()),
  matchWholeWords: nullable(boolean2()),
  group: string2(),
  groupOverride: boolean2(),
  groupWeight: number2().check(_gte(0)),
  useGroupScoring: nullable(boolean2()),
  automationId: string2(),
  sticky: count,
  cooldown: count,
  delay: count,
  ignoreBudget: boolean2(),
  triggers: readonly(array(_enum(TRIGGERS))),
  additional_matching_sources: readonly(array(_enum(MATCHING_SOURCES))),
  characterFilter: object({ names: readonly(texts), tags: readonly(texts), isExclude: boolean2() }),
  displayIndex: number2(),
  folder: string2(),
  tags: readonly(texts),
  locked: boolean2(),
  groupCooldown: count,
  wakes: nullable(readonly(array(int()))),
  requiredCertainty: nullable(_enum(REQUIRED_CERTAINTIES)),
  behavesAs: _enum(BEHAVIOURS),
  extensions: openRecord,
  foreign: openRecord
};
var entryChanges = partial2(object(fields));
var newEntryFields = extend2(entryChanges, { content: fields.content });

// shared/contract/subjects/book-routes.ts
var scanSettings = partial2(
  object({
    scan_depth: nullable(count),
    token_budget: nullable(count),
    recursive_scanning: nullable(boolean2()),
    recursion_limit: nullable(count)
  })
);
var settings = extend2(scanSettings, {
  rules: optional(_enum(RULE_SETS)),
  constants_first: optional(boolean2()),
  order_before_role: optional(boolean2())
});
var bookDetails = extend2(settings, {
  name: optional(title),
  description: optional(string2()),
  folder: optional(string2()),
  tags: optional(readonly(array(string2()))),
  settings: optional(settings),
  dormantSettings: optional(scanSettings),
  foreign: optional(openRecord),
  /** The name of the SillyTavern book that this one stands for. Only a book made with one can change it. */
  link: optional(nullable(title)),
  keepsScope: optional(boolean2()),
  replaces: optional(readonly(array(string2())))
});
var numberedEntry = extend2(newEntryFields, { uid: optional(unknown()) });
var bookRoutes = {
  /** The books by name, without entries. */
  listBooks: { method: "GET", path: "/lorebooks", output: json() },
  /** Makes a book. It gets the `roleforge` rule set, unless it is a link or names another. */
  createBook: {
    method: "POST",
    path: "/lorebooks",
    body: extend2(bookDetails, {
      name: title,
      // Counted before the entries are looked at, so that too many are refused quickly.
      entries: optional(
        pipe(array(unknown()).check(_maxLength(LIMITS.entriesInBook)), array(numberedEntry))
      )
    }),
    status: 201,
    output: json()
  },
  /** The book with its entries. */
  getBook: { method: "GET", path: "/lorebooks/:uuid", params: byBook, output: json() },
  /** As `getBook`, and far quicker for a large one: fields at a new entry's defaults are left out. */
  getCompactBook: { method: "GET", path: "/lorebooks/:uuid/compact", params: byBook, output: json() },
  /** Changes the details that are given. */
  updateBook: {
    method: "PATCH",
    path: "/lorebooks/:uuid",
    params: byBook,
    body: bookDetails,
    output: json()
  },
  /** As `updateBook`, but answers with the entries too. It accepts `entries` only if they are unchanged. */
  putBook: {
    method: "PUT",
    path: "/lorebooks/:uuid",
    params: byBook,
    body: extend2(bookDetails, { entries: optional(array(unknown())) }),
    output: json()
  },
  /** Moves the book to the trash, and takes it out of every world and campaign. */
  deleteBook: {
    method: "DELETE",
    path: "/lorebooks/:uuid",
    params: byBook,
    output: json()
  },
  /** Copies the book. The copy keeps the uids, and is assigned nowhere. */
  duplicateBook: {
    method: "POST",
    path: "/lorebooks/:uuid/duplicate",
    params: byBook,
    body: object({ name: optional(title) }),
    status: 201,
    output: json()
  },
  /**
   * Follows a character's rename in every character filter, also in the trash, history and undo steps. A name is the
   * avatar's file name without its extension.
   */
  renameCharacter: {
    method: "POST",
    path: "/character-filters/rename",
    body: object({
      from: string2().check(_minLength(1), _maxLength(1e3)),
      to: string2().check(_minLength(1), _maxLength(1e3))
    }),
    output: json()
  },
  /** The worlds and campaigns that the book is assigned to. */
  bookUses: { method: "GET", path: "/lorebooks/:uuid/uses", params: byBook, output: json() },
  /**
   * What changed after the `revision` given as `since`. `put` has the added and changed entries. `order` lists every
   * uid if any was removed or moved; otherwise it is `null`, and new entries go at the end.
   */
  bookChanges: {
    method: "GET",
    path: "/lorebooks/:uuid/changes",
    params: byBook,
    query: object({ since: wholeNumber }),
    output: json()
  }
};

// shared/contract/subjects/checkup-routes.ts
var checkupRoutes = {
  /** Checks a book under SillyTavern's default World Info settings. `budget` is the user's World Info budget, in tokens. */
  checkUp: {
    method: "GET",
    path: "/lorebooks/:uuid/checkup",
    params: byBook,
    query: object({ budget: optional(wholeNumberFrom(1)) }),
    output: json()
  }
};

// shared/fragments/conditions/schema.ts
var MAX_CONDITIONS = 20;
var MAX_HINT_LENGTH = 300;
var MAX_NAMES = 100;
var condition = discriminatedUnion("kind", [
  object({
    kind: literal("deciphered"),
    fragmentId: int(),
    percent: _default(int().check(_gte(1), _lte(100)), 100)
  }),
  object({ kind: literal("fired"), bookUuid: string2().check(_maxLength(200)), uid: int() })
]);
var unlock = object({
  until: _enum(["locked", "hidden"]),
  needs: _default(_enum(["all", "any"]), "all"),
  conditions: readonly(array(condition).check(_minLength(1), _maxLength(MAX_CONDITIONS))),
  hint: _default(string2().check(_maxLength(MAX_HINT_LENGTH)), "")
});
var characterName = string2().check(_trim(), _minLength(1), _maxLength(200));
var conditionsSchema = object({
  unlock: _default(nullable(unlock), null),
  knownTo: _default(readonly(array(characterName).check(_maxLength(MAX_NAMES))), [])
});

// shared/contract/scope-fields.ts
var campaignId = pipe(
  optional(
    pipe(
      transform((given) => given === "" ? null : given),
      nullish2(wholeNumber)
    )
  ),
  transform((id) => id ?? null)
);
var ofCampaign = object({ campaignId });
var scope = object({ worldId: wholeNumber, campaignId });

// shared/contract/subjects/condition-routes.ts
var firing = object({ bookUuid: string2(), uid: wholeNumber, anchor: notBlank(200) });
var conditionRoutes = {
  /** For the author: every fragment with its conditions, hidden ones included. Oldest first. */
  listConditions: {
    method: "GET",
    path: "/worlds/:id/fragment-conditions",
    params: byId,
    query: ofCampaign,
    output: json()
  },
  /**
   * Sets what the fragment waits for and who knows it, in the whole world. Refused with 409 if no play could then
   * unlock it.
   */
  setConditions: {
    method: "PUT",
    path: "/fragments/:id/conditions",
    params: byId,
    query: ofCampaign,
    body: conditionsSchema,
    output: json()
  },
  /** Follows a character's rename: the names in `to` replace `from` in every fragment's `knownTo`. */
  renameKnownTo: {
    method: "POST",
    path: "/fragment-conditions/rename",
    body: object({ from: characterName, to: array(characterName).check(_minLength(1), _maxLength(2)) }),
    output: json()
  },
  /** The entries that the world's fragments wait for. The core reads no chat, so a tab looks for them in its records. */
  listAwaitedEntries: {
    method: "GET",
    path: "/campaigns/:id/firings",
    params: byId,
    output: json()
  },
  /** Says which of them have fired in the story as it now stands. Any other has not, or has been rewound. */
  putFirings: {
    method: "PUT",
    path: "/campaigns/:id/firings",
    params: byId,
    body: object({ firings: array(firing).check(_maxLength(1e4)) }),
    output: json()
  }
};

// shared/contract/subjects/earned-turns-routes.ts
var earnedTurnsRoutes = {
  /** The campaign's earned turns. With `repliesPerTurn: null`, the default, turns are free. */
  getEarnedTurns: { method: "GET", path: "/campaigns/:id/economy", params: byId, output: json() },
  /** `repliesPerTurn: null` switches earned turns off. `turns` is the game master's way to grant or take turns. */
  setEarnedTurns: {
    method: "PUT",
    path: "/campaigns/:id/economy",
    params: byId,
    body: partial2(
      object({ repliesPerTurn: nullable(wholeNumberFrom(1, 1e3)), turns: wholeNumberFrom(0, 1e6) })
    ),
    output: json()
  },
  /**
   * Call this route after each new reply, with how many replies the chat now holds. It counts as one reply of play only if
   * the chat has never been that long, so a swipe, a regeneration or deleting and resending earns nothing.
   * `chatId` should survive a rename of the chat.
   */
  reportReply: {
    method: "POST",
    path: "/campaigns/:id/economy/replies",
    params: byId,
    body: object({ chatId: string2().check(_minLength(1), _maxLength(1e3)), replyCount: wholeNumber }),
    output: json()
  }
};

// shared/contract/subjects/entry-routes.ts
var baseRevision = optional(int());
var book = string2();
var uids = readonly(array(int()));
var operation = discriminatedUnion("op", [
  object({ op: literal("add"), book, entry: newEntryFields }),
  object({ op: literal("update"), book, uid: int(), fields: entryChanges, baseRevision }),
  object({ op: literal("delete"), book, uids }),
  /** The entries get new uids in `to`. A copy may go into the same book. */
  object({ op: _enum(["copy", "move"]), book, uids, to: book }),
  /** Sets `displayIndex` so that these entries are in this order, reusing the values that they have. */
  object({ op: literal("reorder"), book, uids })
]);
var entryRoutes = {
  /** The entries, in the book's order. */
  listEntries: { method: "GET", path: "/lorebooks/:uuid/entries", params: byBook, output: json() },
  /** Adds an entry at the end. Only `content` is required. */
  addEntry: {
    method: "POST",
    path: "/lorebooks/:uuid/entries",
    params: byBook,
    body: newEntryFields,
    status: 201,
    output: json()
  },
  /** One entry. */
  getEntry: { method: "GET", path: "/lorebooks/:uuid/entries/:uid", params: byEntry, output: json() },
  /**
   * Changes the fields that are given. A write that would change nothing is never a conflict, so a retry is safe.
   * Saves in quick succession leave one version in the history; `keepVersion` keeps the one replaced regardless.
   */
  updateEntry: {
    method: "PUT",
    path: "/lorebooks/:uuid/entries/:uid",
    params: byEntry,
    body: extend2(entryChanges, { baseRevision, keepVersion: optional(boolean2()) }),
    output: json()
  },
  /** Moves the entry to the trash. */
  deleteEntry: {
    method: "DELETE",
    path: "/lorebooks/:uuid/entries/:uid",
    params: byEntry,
    output: json()
  },
  /** The entry's earlier versions, newest first. */
  entryHistory: {
    method: "GET",
    path: "/lorebooks/:uuid/entries/:uid/history",
    params: byEntry,
    output: json()
  },
  /** Brings an earlier version back. The version that it replaces joins the history. */
  restoreVersion: {
    method: "POST",
    path: "/lorebooks/:uuid/entries/:uid/history/:id/restore",
    params: extend2(byEntry, byId.shape),
    output: json()
  },
  /** Entries of any library book whose title, keys or text hold every word of `query`, in any letter case. */
  searchEntries: {
    method: "GET",
    path: "/entries/search",
    query: object({
      query: _default(string2().check(_maxLength(1e3)), ""),
      limit: _default(wholeNumberFrom(1, 1e3), 100)
    }),
    output: json()
  },
  /** Applies the operations in order, in one transaction. */
  batch: {
    method: "POST",
    path: "/entries/batch",
    body: object({ operations: readonly(array(operation).check(_minLength(1))) }),
    output: json()
  },
  /**
   * Puts back what a step changed. The answer is a step too: undo it to redo.
   * Refused with `changed-since` where something that it changed was changed again afterwards, unless `force` is set.
   */
  undoStep: {
    method: "POST",
    path: "/steps/:id/undo",
    params: byId,
    body: object({ force: optional(boolean2()) }),
    output: json()
  }
};

// shared/fragments/fragment.ts
var FRAGMENT_KINDS = ["document", "image", "audio", "note"];
var MAX_TITLE_LENGTH = 200;

// shared/contract/subjects/fragment-routes.ts
var fragmentTitle = title.check(_maxLength(MAX_TITLE_LENGTH));
var chunksPerTurn = wholeNumberFrom(1, 1e3);
var upload = object({
  filename,
  title: optional(fragmentTitle),
  chunksPerTurn: optional(chunksPerTurn)
});
var encoding = optional(string2().check(_maxLength(40)));
var fragmentChange = partial2(
  object({
    title: fragmentTitle,
    kind: _enum(FRAGMENT_KINDS),
    chunksPerTurn,
    /** `null` unlinks. */
    entry: nullable(object({ bookUuid: string2(), uid: wholeNumber })),
    /** Deletes the uploaded file for good, and keeps the passages. */
    removeOriginal: boolean2()
  })
);
var fragmentRoutes = {
  /** Seals text, Markdown, HTML, DOCX, EPUB or PDF, told by its content. The file is kept as the original. */
  uploadFragment: {
    method: "POST",
    path: "/worlds/:id/fragments",
    params: byId,
    query: extend2(upload, { encoding }),
    body: BYTES,
    status: 201,
    output: json()
  },
  /**
   * Reads the original again, in another encoding or with captions for a PDF's picture pages. Progress keeps its share,
   * and earlier captions are kept. Refused with 409 once the text has been edited.
   */
  rereadFragment: {
    method: "POST",
    path: "/fragments/:id/reread",
    params: byId,
    body: object({
      campaignId,
      encoding,
      captions: optional(array(object({ page: wholeNumberFrom(1), text: string2() })))
    }),
    output: json()
  },
  /**
   * Seals a file with its description or transcript. The body is the text's length in bytes (32 bits, big-endian), the
   * text in UTF-8, and the file.
   */
  uploadFragmentWithText: {
    method: "POST",
    path: "/worlds/:id/fragments/parcel",
    params: byId,
    query: upload,
    body: BYTES,
    status: 201,
    output: json()
  },
  /** Seals a text. An untitled note is called "Note 1" and so on, since its first words are sealed too. */
  createNote: {
    method: "POST",
    path: "/worlds/:id/fragments/note",
    params: byId,
    body: extend2(omit3(upload, { filename: true }), { text: string2() }),
    status: 201,
    output: json()
  },
  /** The world's fragments with their progress, oldest first. */
  listFragments: {
    method: "GET",
    path: "/worlds/:id/fragments",
    params: byId,
    query: ofCampaign,
    output: json()
  },
  /** The fragment with its revealed passages. `text` is those as one text, with a blank line between them. */
  getFragment: {
    method: "GET",
    path: "/fragments/:id",
    params: byId,
    query: ofCampaign,
    output: json()
  },
  /**
   * Changes the fragment for the whole world; `campaignId` only selects the progress in the answer. `removeOriginal`
   * deletes its file for good.
   */
  updateFragment: {
    method: "PUT",
    path: "/fragments/:id",
    params: byId,
    query: ofCampaign,
    body: fragmentChange,
    output: json()
  },
  /** Moves the fragment to the trash, with its file, every campaign's progress and the answers that drew on it. */
  deleteFragment: {
    method: "DELETE",
    path: "/fragments/:id",
    params: byId,
    output: json()
  },
  /** The uploaded file. Refused as `sealed` below 100%. The plugin answers `Range` for a recording. */
  downloadOriginal: { method: "GET", path: "/fragments/:id/original", params: byId, query: ofCampaign, output: file() },
  /**
   * One turn: opens the next passages. A repeated `requestId` gets the same ones again and spends nothing. With earned
   * turns on, opening more than the fragment's `chunksPerTurn` costs as many turns as it would have taken, and a turn
   * that was not earned is refused as `no-turns`.
   */
  decipherFragment: {
    method: "POST",
    path: "/decipher-fragment",
    body: object({
      fragmentId: wholeNumber,
      chunksToReveal: nullish2(wholeNumberFrom(1)),
      campaignId
    }),
    output: json()
  },
  /** Opens the whole fragment. It is for the game master, so it costs no turn. */
  openFragment: {
    method: "POST",
    path: "/fragments/:id/open",
    params: byId,
    body: ofCampaign,
    output: json()
  },
  /** Back to 0%, with no refund. Answers and extractions that used the text are hidden until it is open again. */
  resealFragment: {
    method: "POST",
    path: "/fragments/:id/reseal",
    params: byId,
    body: ofCampaign,
    output: json()
  },
  /** The turns, openings and reseals, oldest first, undone ones included. */
  listTurns: {
    method: "GET",
    path: "/worlds/:id/fragment-turns",
    params: byId,
    query: ofCampaign,
    output: json()
  },
  /** Puts the progress back and refunds the cost. Refused with 409 unless the turn is `undoable`. */
  undoTurn: { method: "POST", path: "/fragment-turns/:id/undo", params: byId, output: json() }
};

// shared/formats/format.ts
var FORMAT_NAMES = {
  sillytavern: msg`SillyTavern World Info`,
  roleforge: "RoleForge",
  character_card: msg`Character card`,
  character_book: msg`Character book`,
  lorebook_v3: "Lorebook V3",
  novelai: "NovelAI",
  risuai: "RisuAI",
  agnai: "Agnai",
  aidungeon: "AI Dungeon",
  koboldai: "KoboldAI",
  tavern_helper: "Tavern Helper",
  rolecall: "RoleCall",
  marinara: "Marinara Engine",
  janitorai: "JanitorAI",
  chub: "Chub",
  backyard: "Backyard AI",
  csv: "CSV",
  xlsx: msg`Excel workbook`,
  markdown: msg`Markdown notes`
};
var EXPORT_FORMATS = ["sillytavern", "roleforge", "lorebook_v3", "csv"];
var READINGS = ["home", "sillytavern"];

// shared/contract/subjects/import-export-routes.ts
var readAs = optional(_enum(READINGS));
var importExportRoutes = {
  /** Imports a file, always as a new book. Unique uids are kept. `readAs` is `home` unless stated. */
  importBook: {
    method: "POST",
    path: "/lorebooks/import",
    query: object({ filename, name: optional(title), readAs }),
    body: BYTES,
    status: 201,
    output: json()
  },
  /** Reads a file and stores nothing. It is compared with the book `against`, or else with one of the same name. */
  previewImport: {
    method: "POST",
    path: "/lorebooks/import/preview",
    stores: "nothing",
    query: object({ filename, against: optional(string2()), readAs }),
    body: BYTES,
    output: json()
  },
  /**
   * Makes a book's entries those of the file, as one step that can be undone. Its name and assignments stay.
   * Entries that the file lacks go to the trash, unless `keepMissing`. `baseRevision` is that of the previewed book.
   * Without `readAs` the book keeps its settings, and goes on behaving as in the program that it follows now.
   */
  updateFromFile: {
    method: "POST",
    path: "/lorebooks/:uuid/import",
    params: byBook,
    query: object({ filename, keepMissing: _default(flag, false), baseRevision: optional(wholeNumber), readAs }),
    body: BYTES,
    output: json()
  },
  /** What would change if the book behaved as in the program that it came from. */
  getHomeBehaviour: {
    method: "GET",
    path: "/lorebooks/:uuid/home-behaviour",
    params: byBook,
    output: json()
  },
  /**
   * Makes those changes, or is refused with 409 if there are none. Those to entries are one step that can be undone.
   */
  applyHomeBehaviour: {
    method: "POST",
    path: "/lorebooks/:uuid/home-behaviour",
    params: byBook,
    output: json()
  },
  /** The book as a file, in the `sillytavern` format unless stated. */
  exportBook: {
    method: "GET",
    path: "/lorebooks/:uuid/export",
    params: byBook,
    query: object({ format: _default(_enum(EXPORT_FORMATS), "sillytavern") }),
    output: file()
  }
};

// shared/contract/subjects/lorekeeper-routes.ts
var embeddingHits = _default(readonly(array(wholeNumber).check(_maxLength(200))), []);
var lorekeeperRoutes = {
  /**
   * Searches revealed passages, best first. With `purpose: 'story'` the query is the player's message, and only passages
   * that clearly share its subject are returned. Embedding hits skip that test, so ask for those with a high threshold.
   */
  searchLore: {
    method: "POST",
    path: "/lore/search",
    stores: "nothing",
    body: extend2(scope, {
      query: string2().check(_maxLength(1e5)),
      limit: _default(wholeNumberFrom(1), 10),
      purpose: _default(_enum(["search", "story"]), "search"),
      /** For a search box: the last word may be half typed, and any may be misspelt. */
      asTyped: _default(boolean2(), false),
      /** These four are for the story: see `StoryTurn`. With `tokens`, the results are cut to fit that budget. */
      tokens: optional(wholeNumberFrom(1)),
      reply: _default(string2().check(_maxLength(1e5)), ""),
      /** The name of the character who is about to reply. Fragments that only others know are left out. */
      speaker: optional(string2()),
      speakers: _default(readonly(array(string2().check(_maxLength(200))).check(_maxLength(50))), []),
      embeddingHits
    }),
    output: json()
  },
  /** Every revealed passage of the scope, to embed: in order of `id`, a page at a time. Pass `next` as `after`. */
  listRevealedChunks: {
    method: "GET",
    path: "/worlds/:id/revealed-chunks",
    params: byId,
    query: extend2(ofCampaign, { after: _default(wholeNumber, 0) }),
    output: json()
  },
  /**
   * Stores the question with the passages that fit it. Where `prompt` is not `null`, send it to a model and pass the
   * reply to `answerExchange`; with no model, show the exchange's sources.
   */
  askLorekeeper: {
    method: "POST",
    path: "/lorekeeper/exchanges",
    body: extend2(scope, {
      question: notBlank(4e3),
      embeddingHits,
      /** A model will read the prompt, so passages that share no word with the question are worth showing to it. */
      hasModel: _default(boolean2(), false),
      /** Searches again for a stored exchange, whose model found no answer and named these other words for it. */
      retry: optional(object({ id: wholeNumber, words: string2().check(_maxLength(4e3)) }))
    }),
    status: 201,
    output: json()
  },
  /**
   * Saves a model's reply, and marks the sources that it cites. One that starts with `NOT FOUND` becomes the fixed line
   * for a question that nothing fits. Refused with 409 if a source was resealed meanwhile: drop the answer then.
   */
  answerExchange: {
    method: "PUT",
    path: "/lorekeeper/exchanges/:id",
    params: byId,
    body: object({ answer: notBlank(1e5) }),
    output: json()
  },
  /** Deletes one exchange. */
  deleteExchange: { method: "DELETE", path: "/lorekeeper/exchanges/:id", params: byId, output: json() },
  /** The latest 200 exchanges, oldest first. */
  getConversation: {
    method: "GET",
    path: "/worlds/:id/lorekeeper",
    params: byId,
    query: ofCampaign,
    output: json()
  },
  /** Deletes every exchange. */
  clearConversation: {
    method: "DELETE",
    path: "/worlds/:id/lorekeeper",
    params: byId,
    query: ofCampaign,
    output: json()
  }
};

// shared/contract/subjects/map-routes.ts
var MAX_MAP_PASSAGES = 100;
var mapEntry = object({
  bookUuid: string2(),
  uid: wholeNumber,
  key: readonly(array(string2())),
  title_memo: string2(),
  content: string2()
});
var mapRoutes = {
  /** The map's nodes, links and ties. It changes nothing, and is a POST because of `linkedEntries`. */
  neuralMap: {
    method: "POST",
    path: "/neural-map",
    stores: "nothing",
    body: extend2(scope, {
      /** Where the map must leave nodes out, those whose label has this text stay, with their neighbours. */
      focus: _default(string2().check(_maxLength(200)), ""),
      /** The entries of active books that are linked to SillyTavern's own, which the core does not hold. */
      linkedEntries: _default(readonly(array(mapEntry)), [])
    }),
    output: json()
  },
  /** The evidence for a tie: those of up to 100 passages that the scope has revealed. */
  mapPassages: {
    method: "POST",
    path: "/neural-map/passages",
    stores: "nothing",
    body: extend2(scope, { chunkIds: readonly(array(wholeNumber).check(_maxLength(MAX_MAP_PASSAGES))) }),
    output: json()
  },
  /**
   * A prompt for the next passages that no model has read. Pass the reply to `saveExtraction`, and ask again until
   * `reading` is `null`.
   */
  nextExtraction: {
    method: "GET",
    path: "/worlds/:id/map-readings/next",
    params: byId,
    query: ofCampaign,
    output: json()
  },
  /** Saves the entities and relations in the model's `reply`. One with none that can be read is refused with 422. */
  saveExtraction: {
    method: "POST",
    path: "/fragments/:id/map-readings",
    params: byId,
    body: object({ campaignId, upTo: wholeNumberFrom(1), reply: string2().check(_maxLength(1e5)) }),
    status: 201,
    output: json()
  }
};

// shared/contract/subjects/move-routes.ts
var params = object({ stateId: string2().check(_maxLength(200)) });
var moveRoutes = {
  /** Whether that state of the page's library was taken over or passed over, and whether this library is empty. */
  moveStatus: { method: "GET", path: "/moves/:stateId", params, output: json() },
  /** Takes a backup of the page's library. Refused with `conflict` unless this library is empty or `replace` is given. */
  moveLibrary: {
    method: "POST",
    path: "/moves/:stateId",
    stores: "files",
    params,
    query: object({ replace: optional(literal("true")) }),
    body: BYTES,
    streamed: true,
    output: json()
  },
  /** Settles that state, and moves nothing. */
  declineMove: { method: "POST", path: "/moves/:stateId/decline", params, output: json() }
};

// shared/contract/subjects/native-history-routes.ts
var book2 = string2().check(_minLength(1), _maxLength(1e3));
var uid = int();
var historyItem = discriminatedUnion("kind", [
  object({ kind: _enum(["changed", "deleted"]), uid, replacedAt: string2(), entry: openRecord }),
  /** The entry last deleted under `uid` is in the book again, under `as`. */
  object({ kind: literal("returned"), uid, as: uid })
]);
var nativeHistoryRoutes = {
  /** Adds to a World Info file's history. `book` is the file's name; no route reads or writes the file itself. */
  addNativeHistory: {
    method: "POST",
    path: "/native-history",
    body: object({ book: book2, items: readonly(array(historyItem)) }),
    output: json()
  },
  /** Newest first: an entry's earlier versions or, without `uid`, the book's deleted entries. */
  nativeHistory: {
    method: "GET",
    path: "/native-history",
    query: object({ book: book2, uid: optional(pipe(coerce_exports.number(), uid)) }),
    output: json()
  },
  /** Follows a World Info file's rename. */
  moveNativeHistory: {
    method: "POST",
    path: "/native-history/move",
    body: object({ book: book2, to: book2 }),
    output: json()
  },
  /** Deletes a World Info file's history. */
  clearNativeHistory: { method: "DELETE", path: "/native-history", query: object({ book: book2 }), output: json() }
};

// shared/contract/subjects/pack-routes.ts
var packRoutes = {
  /** The world's books and fragments, sealed text included, and nothing of any campaign. */
  exportPack: {
    method: "GET",
    path: "/worlds/:id/pack",
    params: byId,
    query: object({ originals: _default(flag, true) }),
    output: file()
  },
  /** Counts what the pack would hold. */
  packContents: { method: "GET", path: "/worlds/:id/pack/contents", params: byId, output: json() },
  /**
   * Imports a pack, always as a new world with new books. With `uniqueNames`, a name that is taken gets a number.
   * Refusals: `not-a-pack`, `pack-damaged`, `pack-newer`, `too-large`.
   */
  importPack: {
    method: "POST",
    path: "/worlds/import",
    query: object({ filename, uniqueNames: _default(flag, false) }),
    body: BYTES,
    status: 201,
    output: json()
  }
};

// shared/contract/subjects/saved-copy-routes.ts
var savedCopy = object({
  kind: _enum(["file", "card"]),
  /** The World Info file's name, or the character's avatar file. */
  name: string2().check(_minLength(1), _maxLength(1e3)),
  /** One for each entry. */
  checksums: readonly(array(int()).check(_maxLength(LIMITS.entriesInBook)))
});
var savedCopyRoutes = {
  /** The World Info files and cards that the book was saved to, the latest first. */
  listSavedCopies: {
    method: "GET",
    path: "/lorebooks/:uuid/saved-copies",
    params: byBook,
    output: json()
  },
  /** Notes such a save, with a checksum of each entry. It replaces one with the same `kind` and `name`. */
  addSavedCopy: {
    method: "POST",
    path: "/lorebooks/:uuid/saved-copies",
    params: byBook,
    body: savedCopy,
    output: json()
  }
};

// shared/contract/subjects/space-routes.ts
var spaceToFree = partial2(object({ history: boolean2(), undo: boolean2(), snapshots: boolean2() }));
var spaceRoutes = {
  /** What each part of the library takes, in bytes. The parts within the database are estimates. */
  spaceUsage: { method: "GET", path: "/storage/usage", output: json() },
  /** Gives unused space back. On request, it deletes all history or all undo steps, or replaces the snapshots with a new one. */
  freeSpace: {
    method: "POST",
    path: "/storage/free",
    stores: "files",
    body: spaceToFree,
    output: json()
  }
};

// shared/lore/strategy.ts
var STRATEGIES = ["constant", "vectorized", "normal"];

// shared/story/limits.ts
var KEYWORDS = { min: 6, max: 18, maxLength: 60 };
var GENERATED_LIMITS = { title: 200, content: 2e4 };

// shared/contract/subjects/story-routes.ts
var token = string2().check(_minLength(1), _maxLength(100));
var line = string2().check(_maxLength(1e3));
var prose = string2().check(_maxLength(GENERATED_LIMITS.content * 2));
var words = readonly(array(line).check(_maxLength(KEYWORDS.max)));
var ids = readonly(array(int()).check(_minLength(1), _maxLength(1e4)));
var quotes = readonly(array(string2().check(_minLength(1))));
var source = object({ anchor: token, chatName: line, messageId: count, speaker: line, excerpt: line });
var draft = object({
  title: line.check(_minLength(1)),
  content: prose.check(_minLength(1)),
  keywords: readonly(array(line).check(_minLength(KEYWORDS.min), _maxLength(KEYWORDS.max))),
  aliases: _default(words, []),
  type: _default(line, ""),
  constant: _default(boolean2(), false),
  outdated: optional(quotes)
});
var amendment = object({
  title: line,
  addition: prose,
  outdated: _default(quotes, []),
  seen: optional(readonly(array(count))),
  aliases: _default(words, [])
}).check(
  refine(({ addition, outdated }) => addition !== "" || outdated.length > 0, {
    path: ["addition"],
    message: inEnglish(msg`an amendment must add something or strike something out`)
  })
);
var target = object({ book: string2(), uid: int() });
var proposal = discriminatedUnion("kind", [
  object({ kind: literal("new"), draft, target: _default(_null3(), null), source: nullable(source) }),
  object({ kind: literal("amend"), amendment, target, source: nullable(source) })
]);
var sceneEntry = object({ uid: number2(), world: string2(), comment: string2(), strategy: _enum(STRATEGIES) });
var sceneFields = object({
  title: line,
  description: prose,
  recap: prose,
  metadata: object({ messageCount: count, entries: readonly(array(sceneEntry)) })
});
var newScene = extend2(sceneFields, { source });
var chapterText = object({ title: line, recap: prose.check(_minLength(1)) });
var byChat = extend2(byId, { chatId: token });
var chatState = object({
  name: line,
  messageCount: count,
  anchors: readonly(array(token).check(_maxLength(1e6))),
  branchOf: optional(object({ id: optional(token), name: line })),
  /** The chat had been played before it was bound to the campaign. */
  joinedLate: optional(boolean2())
});
var chatStatePatch = extend2(pick2(chatState, { name: true, messageCount: true }), {
  kept: count,
  checksum: count,
  added: chatState.shape.anchors
});
var byJob = object({ jobId: token });
var jobOutcome = union([
  /** `campaignId` names the campaign whose journal lists the new entry. */
  object({ draft, campaignId: optional(int()) }),
  object({ refusal: object({ kind: _enum(["invalid", "unreadable", "unavailable"]), message: string2() }) })
]);
var entryText = object({ content: string2(), key: readonly(array(string2())) });
var filePromotion = object({ ids, to: target, before: nullable(entryText), after: entryText });
var storyRoutes = {
  /** The changes, scenes, chapters and readings of every swipe, branch and chat. */
  getStory: { method: "GET", path: "/campaigns/:id/story", params: byId, output: json() },
  /**
   * Adds all or none. Changes wait for review unless `apply` is set. A new entry goes to `book`, or to the campaign's
   * own.
   */
  addChanges: {
    method: "POST",
    path: "/campaigns/:id/story/changes",
    params: byId,
    body: object({
      proposals: readonly(array(proposal).check(_maxLength(1e4))),
      apply: _default(boolean2(), false),
      book: optional(string2()),
      reading: optional(
        object({ anchor: token, characters: count, texts: optional(readonly(array(count))) })
      )
    }),
    status: 201,
    output: json()
  },
  /** Rewrites an amendment, or a new entry that is not yet in a book. */
  editChange: { method: "PUT", path: "/story/changes/:id", params: byId, body: proposal, output: json() },
  /**
   * Decides all or none. `undo` takes a change one step back: out of canon if it was promoted, else out of the story.
   * `edits` are made first, as by `editChange`.
   */
  decideChanges: {
    method: "POST",
    path: "/story/changes/decide",
    body: object({
      ids,
      decision: _enum(["accept", "dismiss", "undo"]),
      edits: optional(readonly(array(object({ id: int(), proposal })).check(_maxLength(1e4))))
    }),
    output: json()
  },
  /** Writes one entry's changes into it, in the order given. An entry that the story made moves to the book `to`. */
  promoteChanges: {
    method: "POST",
    path: "/story/changes/promote",
    body: object({ ids, to: optional(string2()) }),
    output: json()
  },
  /** Notes that the page has written these changes into a World Info file, which the core cannot reach. */
  promoteToFile: {
    method: "POST",
    path: "/story/changes/promote-to-file",
    body: filePromotion,
    output: json()
  },
  /** What `promoteToFile` was told, if this change was among them. After an `undo`, the page puts the file back by it. */
  getFilePromotion: {
    method: "GET",
    path: "/story/changes/:id/file-promotion",
    params: byId,
    output: json()
  },
  /** Adds a scene that ends at the message `source`. */
  addScene: {
    method: "POST",
    path: "/campaigns/:id/story/scenes",
    params: byId,
    body: newScene,
    status: 201,
    output: json()
  },
  /** Adds several scenes, all or none. */
  addScenes: {
    method: "POST",
    path: "/campaigns/:id/story/scenes/batch",
    params: byId,
    body: object({ scenes: readonly(array(newScene).check(_maxLength(1e4))) }),
    status: 201,
    output: json()
  },
  /** Changes the scene's fields that are given. */
  updateScene: {
    method: "PATCH",
    path: "/story/scenes/:id",
    params: byId,
    body: partial2(sceneFields),
    output: json()
  },
  /** Makes a scene end at another message of the chat `chatId`. If another chat has the scene too, a copy is moved. */
  moveScene: {
    method: "PUT",
    path: "/story/scenes/:id/source",
    params: byId,
    body: object({ chatId: token, source, metadata: sceneFields.shape.metadata }),
    output: json()
  },
  /** Deletes the scene. */
  deleteScene: { method: "DELETE", path: "/story/scenes/:id", params: byId, output: json() },
  /** Adds a chapter over the scenes that end at `anchors`. */
  addChapter: {
    method: "POST",
    path: "/campaigns/:id/story/chapters",
    params: byId,
    body: extend2(chapterText, { anchors: readonly(array(token).check(_minLength(2), _maxLength(1e5))) }),
    status: 201,
    output: json()
  },
  /** Changes the chapter's title or recap. */
  updateChapter: {
    method: "PATCH",
    path: "/story/chapters/:id",
    params: byId,
    body: partial2(chapterText),
    output: json()
  },
  /** Deletes the chapter. */
  deleteChapter: { method: "DELETE", path: "/story/chapters/:id", params: byId, output: json() },
  /** The campaign's chats that have been played, the latest first. */
  listStoryChats: { method: "GET", path: "/campaigns/:id/story/chats", params: byId, output: json() },
  /** What the chat inherits from earlier chats. */
  getLineage: { method: "GET", path: "/campaigns/:id/story/chats/:chatId", params: byChat, output: json() },
  /**
   * Sent as a chat opens. One that is new to the campaign continues from the one played last, unless it is a branch or
   * joined late.
   */
  registerChat: {
    method: "PUT",
    path: "/campaigns/:id/story/chats/:chatId",
    params: byChat,
    body: chatState,
    output: json()
  },
  /** Stores the chat's state, and makes it the one played last. */
  putChatState: {
    method: "PUT",
    path: "/campaigns/:id/story/chats/:chatId/state",
    params: byChat,
    body: chatState,
    output: json()
  },
  /** As `putChatState`, given only the difference. Refused with 409 if the stored anchors are not the expected ones. */
  patchChatState: {
    method: "PATCH",
    path: "/campaigns/:id/story/chats/:chatId/state",
    params: byChat,
    body: chatStatePatch,
    output: json()
  },
  /** Makes the chat continue from the present end of another, or with `null` from nothing. */
  continueChat: {
    method: "PUT",
    path: "/campaigns/:id/story/chats/:chatId/past",
    params: byChat,
    body: object({ from: nullable(token) }),
    output: json()
  },
  /**
   * Has one of the account's open tabs ask the model for an entry, and answers once it is stored. `prompt` is worded as
   * for `/generate_lorebook`.
   */
  generateEntry: {
    method: "POST",
    path: "/lorebooks/:uuid/generate-entry",
    params: byBook,
    body: object({ prompt: string2().check(_maxLength(GENERATED_LIMITS.content)) }),
    status: 201,
    output: json()
  },
  /** The first tab to ask gets a `generate-entry` job. One that cannot do it gives its `obstacle`, and gets none. */
  claimJob: {
    method: "POST",
    path: "/story/jobs/:jobId/claim",
    stores: "nothing",
    params: byJob,
    body: object({ obstacle: optional(line) }),
    output: json()
  },
  /** Answers when the job is over, however it ended. The tab keeps the request open: disconnecting fails the job. */
  holdJob: {
    method: "POST",
    path: "/story/jobs/:jobId/attend",
    stores: "nothing",
    params: byJob,
    output: json()
  },
  /** Hands in the job's entry, or its refusal. */
  finishJob: {
    method: "POST",
    path: "/story/jobs/:jobId/finish",
    stores: "nothing",
    params: byJob,
    body: jobOutcome,
    output: json()
  }
};

// shared/contract/subjects/trash-routes.ts
var searchQuery = string2().check(_maxLength(1e3));
var trashRoutes = {
  /**
   * The trash, latest first. Every word of `query` must be found; a fragment's text is not searched. What was deleted
   * from a deleted book or world is listed again once that is restored.
   */
  listTrash: {
    method: "GET",
    path: "/trash",
    query: object({
      query: _default(searchQuery, ""),
      limit: _default(wholeNumberFrom(1, 1e3), 200),
      offset: _default(wholeNumber, 0)
    }),
    output: json()
  },
  /**
   * Restores one item. An entry gets its uid and place back; a book, its assignments; the others, all that they had.
   */
  restoreFromTrash: { method: "POST", path: "/trash/:id/restore", params: byId, output: json() },
  /**
   * Restores these `ids`, or all that `query` finds, together. An empty `query` means all. An id that has left the
   * trash is passed over.
   */
  restoreManyFromTrash: {
    method: "POST",
    path: "/trash/restore",
    body: object({ ids: optional(readonly(array(wholeNumber))), query: optional(searchQuery) }).check(
      refine(
        ({ ids: ids2, query }) => ids2 === void 0 !== (query === void 0),
        inEnglish(msg`give either ids or query`)
      )
    ),
    output: json()
  },
  /** Removes one item for good. */
  removeFromTrash: { method: "DELETE", path: "/trash/:id", params: byId, output: json() },
  /** Removes every item for good. */
  emptyTrash: { method: "DELETE", path: "/trash", output: json() }
};

// shared/contract/subjects/world-routes.ts
var uuids = optional(readonly(array(string2())));
var assignment = object({ add: uuids, remove: uuids, order: uuids });
var links = readonly(array(object({ link: title, keepsScope: _default(boolean2(), false) })));
var linkedCampaign = object({ name: title, worldName: title, worldLinks: links, campaignLinks: links });
var worldRoutes = {
  /** The worlds, oldest first. */
  listWorlds: { method: "GET", path: "/worlds", output: json() },
  /** Makes a world. */
  createWorld: {
    method: "POST",
    path: "/worlds",
    body: object({ name: title }),
    status: 201,
    output: json()
  },
  /** One world, with the uuids of its books. */
  getWorld: { method: "GET", path: "/worlds/:id", params: byId, output: json() },
  /** Renames the world. */
  updateWorld: {
    method: "PUT",
    path: "/worlds/:id",
    params: byId,
    body: object({ name: title }),
    output: json()
  },
  /** Moves the world to the trash, with its campaigns and fragments. Its books stay in the library. */
  deleteWorld: { method: "DELETE", path: "/worlds/:id", params: byId, output: json() },
  /** Adds, removes and orders the world's books, each by its uuid. */
  assignToWorld: {
    method: "PATCH",
    path: "/worlds/:id/lorebooks",
    params: byId,
    body: assignment,
    output: json()
  },
  /** The campaigns, oldest first. */
  listCampaigns: {
    method: "GET",
    path: "/campaigns",
    query: object({ worldId: optional(wholeNumber) }),
    output: json()
  },
  /** Makes a campaign in a world. */
  createCampaign: {
    method: "POST",
    path: "/campaigns",
    body: object({ worldId: wholeNumber, name: title, worldState: optional(string2()) }),
    status: 201,
    output: json()
  },
  /** Makes a world and a campaign of it, with links to native books. A link that the library has is used again. */
  createLinkedCampaign: {
    method: "POST",
    path: "/campaigns/linked",
    body: linkedCampaign,
    status: 201,
    output: json()
  },
  /** One campaign, with the uuids of its own books. */
  getCampaign: { method: "GET", path: "/campaigns/:id", params: byId, output: json() },
  /** Changes the campaign's name or its story state. */
  updateCampaign: {
    method: "PUT",
    path: "/campaigns/:id",
    params: byId,
    body: partial2(object({ name: title, worldState: string2() })),
    output: json()
  },
  /** Moves the campaign to the trash. */
  deleteCampaign: {
    method: "DELETE",
    path: "/campaigns/:id",
    params: byId,
    output: json()
  },
  /** Adds, removes and orders the campaign's own books, each by its uuid. */
  assignToCampaign: {
    method: "PATCH",
    path: "/campaigns/:id/lorebooks",
    params: byId,
    body: assignment,
    output: json()
  },
  /** The campaign that each character's or group's new chats start in. */
  listDefaultCampaigns: { method: "GET", path: "/default-campaigns", output: json() },
  /** Sets one, or clears it with `null`. An `owner` is `character:<avatar file>` or `group:<id>`. */
  setDefaultCampaign: {
    method: "PUT",
    path: "/default-campaigns",
    body: object({
      owner: string2().check(
        _maxLength(1e3),
        _regex(/^(character|group):./s, inEnglish(msg`expected "character:<avatar file>" or "group:<id>"`))
      ),
      campaignId: nullable(wholeNumber)
    }),
    output: json()
  }
};

// shared/contract/routes.ts
var routes = {
  /** The version and the SQLite driver. Answers without opening the database. */
  health: { method: "GET", path: "/health", output: json() },
  /** The books, worlds, campaigns and default campaigns, read at one moment. */
  library: { method: "GET", path: "/library", output: json() },
  ...bookRoutes,
  ...entryRoutes,
  ...nativeHistoryRoutes,
  ...savedCopyRoutes,
  ...checkupRoutes,
  ...worldRoutes,
  ...importExportRoutes,
  ...trashRoutes,
  ...backupRoutes,
  ...moveRoutes,
  ...spaceRoutes,
  ...fragmentRoutes,
  ...authorRoutes,
  ...packRoutes,
  ...conditionRoutes,
  ...earnedTurnsRoutes,
  ...lorekeeperRoutes,
  ...mapRoutes,
  ...storyRoutes
};

// shared/core/routing/match-route.ts
var PATTERNS = Object.entries(routes).map(([name, { method, path: path2 }]) => ({
  name,
  method,
  pattern: new RegExp(`^${path2.replace(/:(\w+)/g, "(?<$1>[^/]+)")}/?$`, "i")
}));
function decodeParam(encoded) {
  try {
    return decodeURIComponent(encoded);
  } catch {
    throw new Refusal("invalid", msg`The path is not properly percent-encoded.`);
  }
}
function matchRoute({ method, path: path2 }) {
  for (const route of PATTERNS) {
    const match = route.pattern.exec(path2);
    if (!match) continue;
    const params2 = mapValues_default(match.groups, decodeParam);
    if (route.method === (method === "HEAD" ? "GET" : method)) return { name: route.name, params: params2 };
  }
  const message = msg`There is no route ${method} ${path2}. The server plugin may need an update.`;
  throw new Refusal("not-found", message, { code: NO_ANSWER.noRoute });
}

// shared/core/routing/out-of-memory.ts
var JOB_NAMES = {
  importBook: msg`importing this file`,
  previewImport: msg`reading this file`,
  updateFromFile: msg`updating the book from this file`,
  exportBook: msg`exporting this book`,
  getBook: msg`loading this book`,
  getCompactBook: msg`loading this book`,
  duplicateBook: msg`copying this book`,
  batch: msg`changing these entries`,
  undoStep: msg`undoing this step`,
  uploadFragment: msg`sealing this file`,
  uploadFragmentWithText: msg`sealing this file`,
  openFragment: msg`opening this fragment`,
  checkUp: msg`checking this book`,
  neuralMap: msg`drawing the map`,
  restoreBackup: msg`restoring this backup`,
  restoreSnapshot: msg`restoring this snapshot`
};
function jobName(request) {
  const unnamed = msg`answering ${request.method} ${request.path}`;
  try {
    return JOB_NAMES[matchRoute(request).name] ?? unnamed;
  } catch {
    return unnamed;
  }
}
function outOfMemory(request) {
  const advice = msg`Nothing was left half done. Try it in smaller parts, or on a device with more memory.`;
  return new Refusal("too-large", msg`RoleForge ran out of memory while ${jobName(request)}. ${advice}`, {
    code: OUT_OF_MEMORY
  });
}

// server-plugin/accounts/event-bus.ts
var EventBus = class {
  #listeners = /* @__PURE__ */ new Set();
  #onCountChanged;
  constructor(onCountChanged = () => {
  }) {
    this.#onCountChanged = onCountChanged;
  }
  get listenerCount() {
    return this.#listeners.size;
  }
  /** Returns the function that stops listening. */
  listen(listener) {
    this.#listeners.add(listener);
    this.#onCountChanged(this.listenerCount);
    return () => {
      this.#listeners.delete(listener);
      this.#onCountChanged(this.listenerCount);
    };
  }
  send(name, payload) {
    for (const listener of this.#listeners) guarded(`sending ${name}`, () => listener.onEvent(name, payload));
  }
  close() {
    for (const listener of this.#listeners) listener.onClose();
    this.#listeners.clear();
  }
};

// server-plugin/worker/core-worker.ts
import { fork } from "node:child_process";
import { fileURLToPath } from "node:url";
import v8 from "node:v8";

// server-plugin/worker/stream-link.ts
var StreamLink = class {
  #post;
  #sending = /* @__PURE__ */ new Map();
  #receiving = /* @__PURE__ */ new Map();
  constructor(post) {
    this.#post = post;
  }
  get isIdle() {
    return this.#sending.size + this.#receiving.size === 0;
  }
  send(id, stream) {
    this.#sending.set(id, stream.getReader());
  }
  receive(id) {
    const source2 = {
      start: (controller) => void this.#receiving.set(id, controller),
      pull: () => this.#post({ type: "pull", id }),
      cancel: () => {
        this.#receiving.delete(id);
        this.#post({ type: "stop", id });
      }
    };
    return new ReadableStream(source2, { highWaterMark: 0 });
  }
  stopSending(id) {
    this.#sending.get(id)?.cancel().catch(noop_default);
    this.#sending.delete(id);
  }
  /** Fails the stream's reader, if it has not reached the end. */
  stopReceiving(id) {
    this.#receiving.get(id)?.error(new Error("The stream broke off."));
    this.#receiving.delete(id);
  }
  /** Call when the other end has gone. */
  close() {
    for (const id of this.#sending.keys()) this.stopSending(id);
    for (const id of this.#receiving.keys()) this.stopReceiving(id);
  }
  onMessage(message) {
    const { type, id } = message;
    if (type === "pull") void this.#sendNext(id);
    else if (type === "stop") this.stopSending(id);
    else if (type === "chunk") this.#receiving.get(id)?.enqueue(message.chunk);
    else if (type === "broken") this.stopReceiving(id);
    else {
      this.#receiving.get(id)?.close();
      this.#receiving.delete(id);
    }
  }
  async #sendNext(id) {
    const next = await this.#sending.get(id)?.read().catch(noop_default);
    if (next && !next.done) {
      const chunk = new Uint8Array(next.value);
      this.#post({ type: "chunk", id, chunk }, [chunk.buffer]);
    } else if (this.#sending.delete(id)) this.#post({ type: next ? "end" : "broken", id });
  }
};

// server-plugin/worker/core-worker.ts
var MAX_HEAP_MB = 2048;
function heapLimitMb() {
  const hostMb = Math.floor(v8.getHeapStatistics().heap_size_limit / 2 ** 20);
  return Number(process.env.ROLEFORGE_MEMORY_MB) || Math.min(MAX_HEAP_MB, hostMb);
}
var withoutHeapFlag = (options = "") => options.replace(/--max[-_]old[-_]space[-_]size\S*/g, "");
function failureOfExit(code, signal) {
  if (code === 0) return void 0;
  const details = `Its process ended with ${signal ?? `code ${code}`}.`;
  if (signal === "SIGABRT" || code === 134) return { cause: "out-of-memory", details };
  return { cause: signal === "SIGKILL" ? "killed" : "error", details };
}
var CoreWorker = class {
  exited;
  #process;
  #streams = new StreamLink((message) => this.post(message));
  /** The long answer that is arriving. Its parts follow each other, and its `response` comes next. */
  #longBody;
  #failure;
  constructor(entry, folder, listener) {
    this.#process = fork(fileURLToPath(entry), [folder, `${heapLimitMb()}`], {
      execArgv: [],
      env: { ...process.env, NODE_OPTIONS: withoutHeapFlag(process.env.NODE_OPTIONS) },
      serialization: "advanced",
      stdio: ["ignore", "inherit", "inherit", "ipc"]
    });
    this.#process.on("error", (error) => {
      this.#failure ??= { cause: "error", details: error.message };
    });
    this.#process.on(
      "message",
      (message) => guarded("reading a worker's message", () => this.#onMessage(message, listener))
    );
    this.exited = new Promise(
      (resolve) => this.#process.once("close", (code, signal) => {
        this.#streams.close();
        guarded("replacing a worker", () => listener.onExit(this.#failure ?? failureOfExit(code, signal)));
        resolve();
      })
    );
  }
  get isStreaming() {
    return !this.#streams.isIdle;
  }
  /** `upload` takes the place of the body's `content`. */
  request(id, { body, ...request }, upload2) {
    this.post({ type: "request", id, request, body: body && omit_default(body, "content") });
    if (upload2) this.#streams.send(id, upload2);
  }
  /** A message to a worker that has just died is dropped: `onExit` follows. */
  post(message) {
    if (this.#process.connected) this.#process.send(message, noop_default);
  }
  kill() {
    this.#process.kill("SIGKILL");
  }
  #onMessage(message, listener) {
    if (message.type === "event") listener.onEvent(message.name, message.payload);
    else if (message.type === "working") listener.onWorking(message.id);
    else if (message.type === "part") {
      this.#longBody ??= new Uint8Array(message.of);
      this.#longBody.set(message.bytes, message.at);
    } else if (message.type === "response") {
      const { id, response, body = this.#longBody ?? this.#streams.receive(id) } = message;
      this.#longBody = void 0;
      this.#streams.stopSending(id);
      listener.onResponse(id, { ...response, body });
    } else if (message.type === "failed") {
      const cause = message.code === "ERR_WORKER_OUT_OF_MEMORY" ? "out-of-memory" : "error";
      this.#failure = { cause, details: message.stack };
    } else this.#streams.onMessage(message);
  }
};

// server-plugin/worker/replayable-upload.ts
var MAX_KEPT_BYTES = 16 * 2 ** 20;
var ReplayableUpload = class {
  #reader;
  /** The reads so far. They are promises, so that a chunk which arrives just as a worker dies is kept too. */
  #reads = [];
  #bytesRead = 0;
  constructor(content) {
    this.#reader = content.getReader();
  }
  get canReplay() {
    return this.#bytesRead <= MAX_KEPT_BYTES;
  }
  fromStart() {
    return streamOf(this.#chunks([...this.#reads]));
  }
  /** Call once the request is answered. */
  discard() {
    this.#reads = [];
    this.#reader.cancel().catch(noop_default);
  }
  async *#chunks(earlier) {
    for (; ; ) {
      const next = await (earlier.shift() ?? this.#read());
      if (next.done) return;
      yield next.value;
    }
  }
  #read() {
    const read = this.#reader.read().then((next) => {
      this.#bytesRead += next.value?.length ?? 0;
      return next;
    });
    if (this.canReplay) this.#reads.push(read);
    else this.#reads = [];
    return read;
  }
};

// server-plugin/worker/remote-account.ts
var CANCELLED_JOBS_KEPT = 100;
var JOB_WAIT_AT_SHUTDOWN_MS = 3e3;
var RESTARTED = msg`RoleForge's plugin had to restart.`;
var MAY_BE_STORED = msg`This change may or may not have been stored.`;
function uploadOf({ body }) {
  return body && "content" in body ? new ReplayableUpload(asStream(body.content)) : void 0;
}
var interrupted = (message) => errorResponse(new Refusal("unavailable", message, { code: INTERRUPTED }));
var mayStore = ({ method }) => method !== "GET";
function failureResponse({ cause, details }, request) {
  if (cause === "error") return errorResponse(new Error(details));
  if (cause === "out-of-memory") return errorResponse(outOfMemory(request));
  const what = msg`The system stopped RoleForge's plugin while ${jobName(request)}, most likely for lack of memory.`;
  return interrupted(mayStore(request) ? msg`${what} ${MAY_BE_STORED}` : what);
}
var RemoteAccount = class {
  events = new EventBus((count2) => this.#worker?.post({ type: "listeners", count: count2 }));
  #entry;
  #folder;
  #pending = /* @__PURE__ */ new Map();
  #worker;
  /** Kept because a page takes a late answer, as from a worker in mid-job, to mean that SillyTavern is down. */
  #health;
  #answeredAt = 0;
  #cancelledJobs = [];
  #counter = 0;
  #isClosed = false;
  /** `entry` is the built `core-process.ts`. */
  constructor(entry, folder) {
    this.#entry = entry;
    this.#folder = folder;
  }
  get idleMs() {
    const isIdle = this.#worker && this.#pending.size === 0 && !this.#worker.isStreaming;
    return isIdle ? performance.now() - this.#answeredAt : 0;
  }
  get hasOpenTab() {
    return this.events.listenerCount > 0;
  }
  async handle(request, signal) {
    if (request.path !== routes.health.path || request.method !== routes.health.method)
      return this.#ask(request, signal);
    const health = this.#health ?? await this.#ask(request, signal);
    if (health.kind === "json") this.#health = health;
    return health;
  }
  cancelJob(jobId) {
    this.#cancelledJobs = [...this.#cancelledJobs, jobId].slice(-CANCELLED_JOBS_KEPT);
    this.#worker?.post({ type: "cancelled", jobIds: this.#cancelledJobs });
  }
  /** A request that arrives while the worker is closing is handed to the next one. */
  endWorker() {
    this.#worker?.post({ type: "close" });
  }
  async close() {
    this.#isClosed = true;
    this.events.close();
    this.endWorker();
    const timer = setTimeout(() => this.#pending.size > 0 && this.#worker?.kill(), JOB_WAIT_AT_SHUTDOWN_MS);
    await this.#worker?.exited;
    clearTimeout(timer);
  }
  #ask(request, signal) {
    return new Promise((resolve) => {
      const id = ++this.#counter;
      const pending = { request, upload: uploadOf(request), signal, lastWorkedOn: 0, resolve };
      this.#pending.set(id, pending);
      signal.addEventListener("abort", () => this.#pending.has(id) && this.#worker?.post({ type: "disconnected", id }));
      this.#send(id, pending);
    });
  }
  #send(id, pending) {
    try {
      this.#worker ??= this.#startWorker();
      pending.lastWorkedOn = 0;
      this.#worker.request(id, pending.request, pending.upload?.fromStart());
      if (pending.signal.aborted) this.#worker.post({ type: "disconnected", id });
    } catch (error) {
      logError("passing a request to its worker", error);
      this.#answer(id, errorResponse(error));
    }
  }
  #startWorker() {
    const worker = new CoreWorker(this.#entry, this.#folder, {
      onWorking: (id) => Object.assign(this.#pending.get(id) ?? {}, { lastWorkedOn: ++this.#counter }),
      onResponse: (id, response) => this.#answer(id, response),
      onEvent: (name, payload) => this.events.send(name, payload),
      onExit: (failure2) => this.#onExit(failure2)
    });
    worker.post({ type: "listeners", count: this.events.listenerCount });
    worker.post({ type: "cancelled", jobIds: this.#cancelledJobs });
    return worker;
  }
  #answer(id, response) {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    pending?.upload?.discard();
    pending?.resolve(response);
    this.#answeredAt = performance.now();
  }
  /**
   * An unanswered request has stored nothing, unless the worker died of it: an answer is sent right after its commit.
   * So the others are handed to a new worker, which rolls back the open transaction as it would after a crash.
   */
  #onExit(failure2) {
    this.#worker = void 0;
    if (failure2 && !this.#isClosed) {
      logError("running the library", failure2.details);
      this.#refuseCause(failure2);
    }
    const mayHaveLostAnswers = failure2 && failure2.cause !== "out-of-memory";
    for (const [id, pending] of [...this.#pending]) {
      if (mayHaveLostAnswers && mayStore(pending.request)) {
        this.#answer(id, interrupted(msg`${RESTARTED} ${MAY_BE_STORED}`));
      } else if (this.#isClosed || pending.upload?.canReplay === false) {
        this.#answer(id, interrupted(msg`${RESTARTED} Nothing of this was stored. Try again.`));
      } else this.#send(id, pending);
    }
  }
  /** Refuses the request that was worked on last, or else the oldest, so that a worker that cannot start ends in answers. */
  #refuseCause(failure2) {
    const [id, pending] = maxBy_default([...this.#pending], ([, { lastWorkedOn }]) => lastWorkedOn) ?? [];
    if (id !== void 0 && pending) this.#answer(id, failureResponse(failure2, pending.request));
  }
};

// server-plugin/index.ts
var info = { id: "roleforge", name: "RoleForge", description: "Stores the lore library." };
var WORKER = new URL("core-process.mjs", import.meta.url);
var unmount;
function init(router) {
  const accounts = [];
  setInterval(() => endIdleWorkers(accounts), IDLE_AFTER_MS).unref();
  unmount = mountPlugin(router, (folder) => {
    const account = new RemoteAccount(WORKER, folder);
    accounts.push(account);
    return account;
  });
}
async function exit() {
  await unmount?.();
}
export {
  exit,
  info,
  init
};
