/** What the names that libraries and programmers choose say of a piece of code. */
import { wordSet } from "../text/word_set.ts";
import { splitIdentifier } from "../text/words.ts";

/** Tells whether a name is one of `list`, whatever its case and punctuation. */
function oneOf(list: string): (name: string) => boolean {
  const names = wordSet(list.toLowerCase());
  return (name) => names.has(name.replace(/[^a-z\d]/gi, "").toLowerCase());
}

/** Tells whether a name holds one of the words of `list`, in the singular or the plural. */
function hasWord(list: string): (name: string) => boolean {
  const words = wordSet(list);
  return (name) =>
    splitIdentifier(name).some((word) => words.has(word) || words.has(word.replace(/s$/, "")));
}

/** Tells whether a name's first word is one of `list`. */
function startsWith(list: string): (name: string) => boolean {
  const words = wordSet(list);
  return (name) => words.has(splitIdentifier(name)[0]);
}

/** Tells whether a name's last word is one of `list`. */
function endsWith(list: string): (name: string) => boolean {
  const words = wordSet(list);
  return (name) => words.has(splitIdentifier(name).at(-1) ?? "");
}

/** What records the program's running: `logger.warn()`, `statsd.incr()`. */
export const isObserver = endsWith(`
  log logger logging slog logrus zap console tracer tracing span metrics statsd prometheus sentry
  bugsnag rollbar posthog analytics mixpanel telemetry stdout stderr toast`);

/** The name of a file or setting that belongs to such a recorder. */
export const observes = hasWord(`
  logging sentry bugsnag rollbar statsd prometheus telemetry opentelemetry otel instrumentation newrelic datadog`);

/** A function that only puts something into words. */
export const onlyDisplays = startsWith("print log dump format describe truncate humanize");

/** A member by which rows are found or deleted. */
export const readsTable = startsWith("objects query where filter find delete destroy");

/** A function that only logs, translates or styles. */
export const isInertFunction = oneOf(`
  print println printf eprintln puts debug info warn trace dbg track captureException
  t tr trans transChoice gettext ngettext gettextLazy pgettext ugettext translate formatMessage
  cn cx clsx classNames cva css styled twMerge keyframes`);

/** A key or method whose value is written for people, or for a style sheet. */
export const isCaption = oneOf(`
  message messages errorMessage errorMessages error requiredError invalidTypeError withMessage
  description describe summary example examples openapi meta comment doc title label helpText
  verboseName verboseNamePlural placeholder widget widgets labels helpTexts className class style sx`);

/** Who may do what. */
export const speaksOfAccess = hasWord(`
  admin administrator superuser staff moderator owner owned own role permission granted permit permitted privilege
  can cannot ability authorize authorized authorise authorization authenticate authenticated auth
  unauthorized forbidden deny denied access accessible acl policy gate guard anonymous guest banned
  suspended verified login logged entitled entitlement restricted restriction visibility csrf captcha
  sudo secured throttle`);

/** Of those, the words that mean nothing else on a screen. */
export const namesPermission = hasWord("admin superuser moderator permission ability");

/** A variable that holds whoever made a request. */
export const isCaller = oneOf("user userId currentUser");

/** What a business sells, counts, promises or keeps. */
export const speaksOfBusiness = hasWord(`
  price pricing rate budget fee cost amount tax vat discount refund charge payment paid invoice balance currency
  credit quota seat plan tier subscription trial premium license billing coupon stock quantity
  expire expired expiry expiration retention grace deadline overdue lifetime eligible approved
  cancelled canceled deleted archived published active disabled enabled locked blocked password
  limit per max maximum min minimum threshold attempt allow allowed require required supported`);

/** The name of what a person may type. */
export const namesAcceptedInput = hasWord(
  "allowed valid username password email phone slug handle",
);

/** A name that ends in the state that a record is in. */
export const isState = endsWith(`
  enabled disabled active deleted archived locked blocked banned suspended verified confirmed approved
  published expired paid cancelled canceled hidden private public`);

/** A scope or helper that holds a caller to what they may see or do. */
export function limitsToCaller(name: string): boolean {
  return /^(by|for|of)_?(current_?)?(user|owner|tenant)$/i.test(name) ||
    (speaksOfReach(name) && !keepsValue(name));
}
const speaksOfReach = hasWord(
  "visible accessible viewable restrict restricted owned throttle limiter",
);

/** The program's own machinery, whose tuning users do not see. */
export const speaksOfMachinery = hasWord(`
  cache cached redis buffer buf pool thread worker concurrency parallelism batch chunk mutex semaphore
  delay debounce poller backoff retry retries jitter sleep debug verbose log logger logging trace metric telemetry
  idx offset pos cursor ptr socket conn encoding format codec regex prefetch
  port tmp temp dir dirname sitemap version revision`);

/** A call whose number only says how much memory to set aside. */
export const allocates = oneOf(`
  make withCapacity ensureCapacity grow ArrayList HashMap HashSet StringBuilder allocate`);

/** Code that keeps copies or tries again, which decides when an answer comes and not what it is. */
export const namesCache = hasWord("cache cached memoize prefetch prefill warmup retry");

/** The words with which a moment is worked out, which say nothing of what it is for. */
export const tellsTime = oneOf(`
  Date DateTime Time timezone now utcnow ago fromNow timedelta seconds minutes hours days weeks months
  years`);

/** A variable that holds the failure of the call before. */
export const isErrorName = oneOf("err error e ex exc exception ok errno ctx cancellationToken");

/** A method that gives its receiver again, as a copy or under another type. */
export const keepsValue = oneOf(`
  clone cloned copied dup freeze toOwned into asRef asDeref asStr asSlice borrow iter intoIter`);

/** A yes-or-no question. */
export function isQuestion(name: string): boolean {
  return name.endsWith("?") || startsAsQuestion(name);
}
const startsAsQuestion = startsWith("is has can should may must allow allows needs supports was");

/** In what is thrown or returned, a sign that the caller is being turned down. */
export const speaksOfRefusal = hasWord(`
  forbidden forbid unauthorized unauthenticated denied deny validation invalid bad unprocessable
  conflict abort reject rejected exceeded precondition security violation too insufficient`);

/** The same for the message of an error, which may be all that sets it apart from a fault. */
export function wordsRefusal(message: string): boolean {
  return /\b(you|permission|not (allowed|permitted|authori[sz]ed)|unauthori[sz]ed|forbidden|denied)\b/i
    .test(message);
}

/** What is thrown when the program is at fault, or a record is missing. */
export function isFault(name: string): boolean {
  return /not_?(found|implemented|supported)|null|internal|Invalid(Operation|Cast|Data)/i.test(
    name,
  );
}

/** The errors of a language's own library, which say nothing of why they are thrown. */
export const isPlainError = oneOf(`
  Error Exception StandardError RuntimeError RuntimeException TypeError KeyError ValueError
  RangeError ArgumentError ArgumentException ArgumentOutOfRangeException IllegalArgumentException
  IllegalStateException UnsupportedOperationException LogicException IOException err error e`);

/** A call that answers a request. */
export const sendsAnswer = oneOf(`
  status sendStatus code send json render head next Error WriteHeader
  abort AbortWithStatus AbortWithError`);

/** In what is returned, a sign of a failure of any sort. */
export const speaksOfFailure = hasWord("error errorf err exception fail failure failed problem");

/** A function that throws unless its first argument is true, or if it is. */
export const assertsTrue = oneOf(`
  assert invariant require ensure checkArgument checkState isTrue validateTrue abortUnless
  throwUnless`);
export const assertsFalse = oneOf("abortIf throwIf isFalse bail");

/** A call that is made to stop the caller when something does not hold. */
export const isCheck = startsWith("require ensure assert check verify validate clean enforce must");
/** An annotation that demands something of the caller: `RequiresPlus`, `members_only`. */
export function statesDemand(name: string): boolean {
  return /^(requires?|ensure|verify|enforce|must) |(?<!^read|^write) (required|only)$/
    .test(splitIdentifier(name).join(" "));
}
/** A check that is made of what a caller sent. */
export const validates = startsWith("validate verify enforce");
/** A call that throws for its caller. */
export const throwsError = startsWith("throw raise bail err");
/** A call that grants, denies or asks for a permission. */
export const isPermissionCall = startsWith("can cannot authorize authorise authenticate deny");
/** A call that puts other functions before a handler. */
export const addsFilter = oneOf(`
  beforeAction skipBeforeAction prependBeforeAction beforeFilter middleware withoutMiddleware`);
/** A class or file that says who may do what. */
export const isPolicyName = endsWith(`
  policy policies ability abilities permission permissions voter guard authorizer authz acl`);

/** A method that filters the rows of a query, whatever its arguments. */
export function filtersRows(name: string): boolean {
  return /^(or|and|re)?_?(where|having)/i.test(name) || (isFilterMethod(name) && !isQuestion(name));
}
const isFilterMethod = oneOf(`
  exclude andQuery orQuery addFilter addCriteria filterBy findBy existsBy destroyBy deleteBy getObjectOr404 getListOr404 doesntHave
  withTrashed onlyTrashed unscoped withoutGlobalScope withoutGlobalScopes ignoreQueryFilters`);
/** A method that filters rows if it is given columns, and items if it is given a function. */
export const mayFilterRows = oneOf("filter Q");
/** A function that compares a column with a value. */
export const comparesColumn = oneOf("eq ne gt gte lt lte inArray notInArray like ilike");
/** A method or key that orders or cuts the rows of a query. */
export const shapesRows = oneOf(`
  orderBy orderByDesc orderByDescending orderByRaw thenBy thenByDescending thenOrderBy order addOrderBy reorder latest oldest
  limit take distinct distinctBy paginate simplePaginate`);
/** A method that runs a query or loads more with it, and leaves its rows as they are. */
export const keepsRows = oneOf(`
  query builder build getQuery getResult objects all get first last find exists count any sum pluck select from values valuesList
  include includes thenInclude with load preload eagerLoad selectRelated prefetchRelated only defer
  
  configureAwait map each findEach execute exec fetch scalars iterator lazy cursor not or
  forUpdate selectForUpdate lockForUpdate using`);
/** A method that keeps or finds the items for which a function is true. */
export const selectsItems = oneOf(`
  filter reject find findIndex findLast some every any all none anyMatch allMatch noneMatch detect
  first firstOrDefault single singleOrDefault anyAsync firstOrDefaultAsync count removeIf removeAll`);
/** A variable or function that holds the filter of a query. */
export const holdsFilter = endsWith("where filter criteria conditions");
/** A call that deletes records, moves money or writes to a customer. */
export const hasConsequences = startsWith(`
  delete destroy purge revoke ban suspend charge refund cancel expire anonymize notify`);

/** Of those, a call that deletes. */
export const deletesRecords = startsWith("delete destroy purge revoke anonymize");
/** A method of an ORM that writes the columns that it is given. */
export const writesRecord = oneOf(`
  create createMany update updateMany updateAll updateColumns upsert insert values updateOrCreate`);

/** A call that gives or takes a password, a role or a permission. */
export function changesCredentials(name: string): boolean {
  return /^(set|reset|clear|add|remove|assign|grant)\w*(password|role|permission)s?$/i.test(name);
}

/** The namespace of a library of validators. */
export const isValidatorLibrary = oneOf("z zod Joi yup vine valibot forms serializers Rule");
/** A class whose functions throw on bad input. */
export const isCheckLibrary = oneOf("Validate Preconditions Assert Guard");
/** A function or annotation that declares what input is accepted. */
export const declaresValidation = oneOf(`
  validates validatesPresenceOf validatesUniquenessOf validatesLengthOf validatesInclusionOf
  validatesNumericalityOf validatesFormatOf RuleFor RuleForEach conint constr confloat conlist
  MinValueValidator MaxValueValidator MinLengthValidator MaxLengthValidator RegexValidator`);
/** An annotation that constrains a field or a parameter. */
export const isConstraint = oneOf(`
  NotNull NotBlank NotEmpty Size Length Min Max DecimalMin DecimalMax Digits Pattern Email Positive
  PositiveOrZero Negative Past Future FutureOrPresent PastOrPresent Valid Range Required StringLength
  MinLength MaxLength RegularExpression EmailAddress Url Matches ArrayMinSize ArrayMaxSize Choice
  validate binding`);
/** A constraint whose presence lets more through. */
export const loosens = oneOf(`
  optional isOptional nullable nullish null blank allowNull allowNil allowBlank sometimes omitempty
  default catch partial passthrough or`);
/** An annotation or a call whose argument is a default. */
export const givesDefault = hasWord("default");
/** A constraint that bounds a value from above, or from below. */
export const isUpperBound = hasWord("max maximum lt lte le less most before limit size length");
export const isLowerBound = hasWord("min minimum gt gte ge greater least after");

/** What columns and tables are declared on. */
export const isSchemaBuilder = oneOf(
  "migrations migrationBuilder modelBuilder op Schema queryInterface",
);
/** A function or annotation that declares a table, a column or a relation. */
export const declaresSchema = oneOf(`
  Column mappedColumn JoinColumn ManyToOne OneToMany OneToOne ManyToMany UniqueConstraint Unique
  CheckConstraint ForeignKey pgTable mysqlTable sqliteTable gorm
  createTable changeTable dropTable addColumn removeColumn changeColumn changeColumnNull
  changeColumnDefault addIndex removeIndex addReference addForeignKey removeForeignKey
  addCheckConstraint removeCheckConstraint`);

/** A member of a model that says how its rows are found and read, and not what they may hold. */
export const tunesModel = oneOf("indexes indexTogether casts dates with");

/** In the body of a class, a call that declares a relation. */
export const declaresRelation = oneOf("belongsTo hasMany hasOne");

/** A type whose fields callers send or receive. */
export const isPayloadName = endsWith(`
  request response dto payload serializer resource presenter input output form body
  out vo`);
/** A field that holds another part of the program, and no data. */
export const isCollaborator = endsWith(
  "service repository manager client mapper factory logger config",
);
/** A method that gives an object as callers receive it. */
export const serializes = oneOf(`
  payload toH toHash toMap toArray toDict asDict asJson toJSON serialize jsonSerialize toRepresentation serializableHash`);
/** A member that a language or framework names, so that its name says nothing of the product. */
export const isHook = oneOf("construct constructor invoke Meta rules toArray");
/** A function that is known by its file, as the handler of a page or of a request is. */
export function isEntryPoint(name: string): boolean {
  return /^(handler?|loader|action|then|GET|POST|PUT|PATCH|DELETE)$/.test(name);
}
/** A key that any response may have, whatever it is about. */
export const isEnvelope = oneOf("message error errors detail success ok status statusText headers");
/** A function that sends its argument as the body of a response. */
export const responds = oneOf("json JSON jsonify JsonResponse JSONResponse Response");
/** A list of the fields that are not sent, or not accepted. */
export const withholdsFields = oneOf("exclude readOnlyFields guarded hidden");
/** A list of the fields that are sent or accepted, or of those that are not. */
export const listsFields = oneOf(`
  fields exclude readOnlyFields fillable guarded hidden visible appends permit attributes`);
