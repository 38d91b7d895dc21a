import type { StemmingLanguage } from '../../config/settings.js';

/** Folded, as the tokenizer gives them. Words that are also names or months (`may`, `will`) are not here. */
const LISTS: Record<StemmingLanguage, string> = {
  en: `a about after all also am an and any are aren as at be because been before being between both but by can could
    couldn did didn do does doesn doing don during each for from had hadn has hasn have haven having he her here hers
    him his how i if in into is isn it its itself just me might more most must my myself no nor not of on or other our
    ours shall she should shouldn so some such than that the their theirs them then there these they this those
    through to too until upon us very was wasn we were weren what when where whether which while who whom whose why
    with would wouldn you your yours`,
  pt: `a ao aos as com como da das de dela dele do dos e ela elas ele eles em entre era essa esse esta este eu foi isso
    isto ja mais mas me meu meus minha minhas na nao nas no nos num numa o onde os ou para pela pelo por qual quais
    quando que quem se sem seu sobre sua tem um uma voce`,
  es: `a al como con cual cuando de del donde el ella en entre es esa ese esta este fue la las lo los mas me mi mis no o
    para pero por que quien se sin sobre su sus un una y ya yo`,
  fr: `a au aux avec ce ces cette comment d dans de des du elle en est et il ils j je l la le les ma mais mes mon ne nous
    ou par pas pour qu quand que quel quelle qui sa se ses sont sur un une vous`,
  de: `aber als am an auch auf aus bei das dass dem den der des die ein eine einem einen einer er es fur hat ich im in
    ist mein meine mit nach nicht oder sie sind uber und vom von wann was wer wie wir wo zu zum zur`,
  it: `a al alla che chi come con da dei del della di dove e gli ha i il in io l la le lo ma mi mia mio nel nella non o
    per quando si sono su un una uno`,
  ru: `а без бы был была в во вы где да для до его ее если же за и из или к как когда кто ли мои моя мы на не но о об он
    она они от по при с со так то у что это я`,
};

export function stopWordsOf(languages: readonly StemmingLanguage[]): ReadonlySet<string> {
  return new Set(languages.flatMap((language) => LISTS[language].split(/\s+/)));
}
