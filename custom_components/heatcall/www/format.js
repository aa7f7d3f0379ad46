// Numbers and times, as the user's Home Assistant profile asks for them.

export const DAY_MS = 86_400_000;
const NUMBER_LOCALES = { comma_decimal: "en-US", decimal_comma: "de", space_comma: "fr", quote_decimal: "de-CH" };

/** Whole °F or tenths of °C, as the thermostat has them. Its own figure, `onDial`, decides a doubtful rounding. */
export function temperature(celsius, hass, onDial) {
  if (!Number.isFinite(celsius)) return null;
  const unit = hass.config.unit_system.temperature;
  const [exact, steps] = unit === "°F" ? [celsius * 1.8 + 32, 1] : [celsius, 10];
  const agrees = Number.isFinite(onDial) && Math.abs(onDial - exact) * steps < 1;
  const degrees = (agrees ? onDial : Math.round(exact * steps) / steps) || 0;
  return `${number(degrees, hass, 3)}\u00a0${unit}`;
}

export function number(value, hass, digits = 0) {
  const { number_format: format, language } = hass.locale;
  const locale = format === "system" ? undefined : (NUMBER_LOCALES[format] ?? language);
  return (Number(value.toFixed(digits)) || 0).toLocaleString(locale);
}

/** 10 min, or 3 h 5 min. */
export function hours(amount) {
  const minutes = Math.round(amount * 60);
  const [whole, rest] = [Math.floor(minutes / 60), minutes % 60];
  return joined(" ", [whole && `${whole}\u00a0h`, (rest || !whole) && `${rest}\u00a0min`]);
}

/** A date has no time zone, and so must not be moved into the browser's. */
export const calendarDay = (date, hass, year) =>
  new Date(date).toLocaleDateString(hass.locale.language, { year, month: "short", day: "numeric", timeZone: "UTC" });

/** A time with no zone is already the unit's local time, and is shown as it stands. */
export function moment(time, hass) {
  const local = /T[\d:.]+$/.test(time);
  const date = new Date(local ? `${time}Z` : (time ?? NaN));
  if (Number.isNaN(date.getTime())) return null;
  const { time_format: format, time_zone: zone, language } = hass.locale;
  return date.toLocaleString(format === "system" ? undefined : language, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
    hourCycle: { 12: "h12", 24: "h23" }[format],
    timeZone: local ? "UTC" : zone === "server" ? hass.config.time_zone : undefined,
  });
}

/** 0:07, 12:30 or 2:59:59. */
export function duration(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A name that this card has no words for, as a newer bridge may send. */
export const spelledOut = (name) => String(name).replaceAll("_", " ");

/** Join the phrases that there are. Any that is false, null or empty is left out. */
export const joined = (separator, phrases) => phrases.filter(Boolean).join(separator);

export const startCount = (count) => `${count} ${count === 1 ? "start" : "starts"}`;

/** Why a request failed. One that never arrived has no message. */
export const whyFailed = (error) => error?.message ?? "Home Assistant could not be reached.";
