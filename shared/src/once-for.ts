/** Makes a function work its answer out once for each object. Records never change, so the answer stays right. */
export function onceFor<Key extends object, Answer>(make: (key: Key) => Answer): (key: Key) => Answer {
  const answers = new WeakMap<Key, Answer>();
  return (key) => {
    const known = answers.get(key);
    if (known !== undefined) return known;
    const answer = make(key);
    answers.set(key, answer);
    return answer;
  };
}

/** The same for a parser: it reads each text once for an object, such as a weapon's profile for a room's settings. */
export function onceForText<Answer>(mostTexts = 100): (key: object, text: string, read: () => Answer) => Answer {
  const answersFor = onceFor<object, Map<string, Answer>>(() => new Map());
  return (key, text, read) => {
    const answers = answersFor(key);
    const known = answers.get(text);
    if (known !== undefined) return known;
    if (answers.size >= mostTexts) answers.clear();
    const answer = read();
    answers.set(text, answer);
    return answer;
  };
}
