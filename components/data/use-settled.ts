import { useEffect, useState } from 'react'

const PAUSE_MS = 350

/** A JSON value as it was when it last stopped changing, so that typing makes few requests. */
export function useSettled<Value>(value: Value): Value {
  const json = JSON.stringify(value)
  const [settled, setSettled] = useState(json)
  useEffect(() => {
    const timer = setTimeout(() => setSettled(json), PAUSE_MS)
    return () => clearTimeout(timer)
  }, [json])
  return JSON.parse(settled) as Value
}
