// The languages of a translated manual. Each has its real letters, stop words and endings; most other words are made up.
import { times } from '../random.js';
import { CHINESE, hanCharacter } from './chinese.js';
import { ENGLISH, ONSETS } from './english.js';
import { fromSyllables, SPACED, type Spelling, wordsOf } from './spelling.js';

function spaced(stopWords: string, endings: string, coin: Spelling['coin']): Spelling {
  const words = { stopWords: wordsOf(stopWords), endings: wordsOf(endings) };
  return { ...SPACED, ...words, stopWordShare: 0.33, inflectedShare: 0.45, coin };
}

/** `accented` are the vowels that it has beside the plain five. */
const latin = (stopWords: string, endings: string, accented = '') =>
  spaced(stopWords, endings, fromSyllables(ONSETS, `e a i o u ${accented}`, 'n r s t l k m d nt st v z'));

const cyrillic = fromSyllables('н т с р в л к м д п з б г ч ст пр ж ш', 'о е а и у я ы ю', 'н т л к р в м ст й');
const arabic = fromSyllables('م ت ل ن ب ر ع ف ق س ك د ح ج ش ص خ ط', 'ا ي و ل ر', 'ر ل ن د م ب ف ت');
const hebrew = fromSyllables('מ ה ל ת ב ש ר כ נ ק ע ח פ ס ד ג', 'ו י ר א', 'ר ת ל ן ם ד ב ץ');
const greek = fromSyllables('τ σ ν π κ μ ρ λ δ γ χ θ φ στ', 'α ο ε ι η ά έ ί ό ου', 'τ ν ρ σ μ λ κ');
const bengali = fromSyllables('ক র ন ব স ম প ত ল দ য শ গ প্র', 'া ি ে ু ো ী', 'র ন ল ক ত ম');
const thai = fromSyllables('ก น ร ม ส ท ค ต บ ล ป พ ห ว ช', 'า ั ี ิ ู ่า ้อ ื่อ', 'น ง ม ก ด ย บ');
const khmer = fromSyllables('ក ស ប ត រ ម ន ព ច ល ទ ប្រ', 'ា ិ ុ ើ ែ ោ ូ', 'ន ង រ ក ម ត់');

const HANGUL = [
  ...'사기정자일시수용리서문파설보인성제동전공스트내화작모선표연결검색목록추가변경편집항열관계메크노플러그저장확',
];
const KATAKANA = [...'ンルストリイクラッフタドプレシテロマコアグメデカビブキセサバ'];

const KOREAN: Spelling = {
  ...spaced(
    '수 및 이 그 또는 있습니다 합니다 다음 경우 모든 더 때',
    '을 를 의 에 에서 는 은 가 으로 합니다 하는',
    (random) => times(random.between(2, 3), () => random.zipf(HANGUL, 20)).join(''),
  ),
  stopWordShare: 0.2,
  inflectedShare: 0.7,
};

const JAPANESE: Spelling = {
  ...CHINESE,
  stopWords: wordsOf('の を に は が で と から また この その では ます です できます こと など ください'),
  stopWordShare: 0.45,
  commonWords: wordsOf(`
    ノート ファイル 設定 使用 表示 選択 リンク 作成 追加 場合 プラグイン 検索 変更 フォルダ 編集 削除 同期 方法 機能 保存 情報 名前
    クリック コマンド ページ 確認 必要 内容 入力 管理 画面 有効 公開 移動 タグ データ ユーザー 自動 更新 文字 画像 形式 操作 実行`),
  endings: wordsOf('する します して された される した'),
  inflectedShare: 0.2,
  comma: '、',
  coin: (random) =>
    random.chance(0.6)
      ? hanCharacter(random) + hanCharacter(random)
      : times(random.between(3, 6), () => random.zipf(KATAKANA, 10)).join(''),
};

/** Thai and Khmer put a space between clauses only. */
const unspaced = (stopWords: string, commonWords: string, fullStop: string, coin: Spelling['coin']): Spelling => ({
  ...CHINESE,
  stopWords: wordsOf(stopWords),
  commonWords: wordsOf(commonWords),
  comma: ' ',
  fullStop,
  coin,
});

const THAI = unspaced(
  'การ ที่ ของ ใน และ ได้ จะ คุณ ให้ เป็น มี ไม่ หรือ กับ จาก เพื่อ',
  `ใช้ ไฟล์ เลือก เปิด สร้าง ข้อมูล เพิ่ม แสดง ค้นหา ชื่อ บันทึก แก้ไข ลบ หน้า เปลี่ยน ข้อความ คำสั่ง รายการ ระบบ อุปกรณ์ บัญชี
   ต้องการ สามารถ ทำงาน วิธี ตัวอย่าง เนื้อหา รูปแบบ จัดการ ติดตั้ง ภาษา ปัญหา เวลา ใหม่ ทั้งหมด`,
  ' ',
  thai,
);
const KHMER = unspaced(
  'ការ នៃ និង ដែល ក្នុង អ្នក ជា បាន ទៅ នេះ មាន ដើម្បី',
  'ប្រើ ឯកសារ ជ្រើសរើស បើក បង្កើត ទិន្នន័យ បន្ថែម បង្ហាញ ស្វែងរក ឈ្មោះ កំណត់ លុប ទំព័រ អត្ថបទ បញ្ជី ប្រព័ន្ធ គណនី ភាសា',
  '។ ',
  khmer,
);

/** By the name of each one's folder. The scripts are mixed through the list, so that a small vault has several too. */
export const TRANSLATIONS: Readonly<Record<string, Spelling>> = {
  en: ENGLISH,
  zh: CHINESE,
  de: latin('die der und in zu den das sie mit von ist für auf ein eine nicht', 'en e ung er ungen lich', 'ei ä ü ö'),
  ru: spaced('в и на с не для по что вы или как из к это чтобы если', 'а ы ов ить ение ой ого ами ется', cyrillic),
  fr: latin('de la le les et des à un une vous pour dans en du est sur', 'e s er ez ement ation ée', 'é ou ai è'),
  ja: JAPANESE,
  es: latin('de la el en y a que los para un una las del con se por', 'o a os ar ación ado mente', 'ó í á ue'),
  ar: spaced('في من على إلى أن أو عن مع هذا التي إذا لا', 'ة ات ها ين ية ك', arabic),
  it: latin('di il e la per un in che è le del una con non', 'o a i are zione ato', 'io ia à'),
  ko: KOREAN,
  pl: latin('w i na z do się nie aby jest lub że dla', 'a y ów ać anie ego ych', 'y ie ą ę ó'),
  'pt-BR': latin('de a o e para que do da em um você com', 'o a os ar ção ado ções', 'ã é ê í'),
  th: THAI,
  nl: latin('de het een van en je in te op is voor met', 'en e ing er lijk', 'ij aa oe ee'),
  tr: latin('bir ve için bu ile veya da de olarak daha', 'ler ları in ın da mek abilirsiniz', 'ı ü ö'),
  uk: spaced('у в і на з не для що ви або як до це щоб', 'а и ів ити ення ої ого ється', cyrillic),
  vi: latin('của và các bạn trong để có một được cho là không', 'g h', 'ạ ế ộ ư ờ ệ ả ữ'),
  sv: latin('och att i en för du på som är av med till', 'en er ar ing arna', 'ä å ö'),
  fa: spaced('و در به از را که این با برای یک است شما', 'ها ی های ان ید', arabic),
  id: latin('yang dan di untuk anda dengan ini dari ke atau', 'kan an nya i'),
  cs: latin('a v na se pro je z s nebo do že k', 'y u ů ení ovat ých', 'í á ě ý é'),
  'zh-TW': CHINESE,
  da: latin('og at i en til du på er af for med det', 'en er et ing erne', 'æ ø å'),
  he: spaced('את של על או עם כדי לא אם זה כל ניתן', 'ים ות ה ת ך', hebrew),
  ro: latin('de și în a la pentru un cu o din pe să', 'ul ă ele are ului ați', 'ă î â ea'),
  hu: latin('a az és hogy egy vagy nem is ha meg', 'ek ok ban ás hoz ját', 'é á ö ő ü'),
  el: spaced('το και να την για του με στο τα σε από που', 'ος η ες ων ετε ση', greek),
  fi: latin('ja on voit tai ei jos että kun se myös', 'n ssa sta ksi minen lla', 'ä aa y ö uu'),
  pt: latin('de a o e para que do da em um uma com', 'o a os ar ção ado', 'ã é õ á'),
  bn: spaced('এবং এই করুন একটি আপনার জন্য থেকে বা না করতে', 'ের টি গুলি তে কে', bengali),
  no: latin('og å i en til du på er av for med som', 'en er et ing ene', 'ø å æ'),
  ca: latin('de la el i a per que les un en amb els', 'a s ar ció ment', 'à é ò í'),
  km: KHMER,
  sk: latin('a v na sa pre je z s alebo do že k', 'y u ov enie ovať ých', 'í á ý ô ie'),
  lv: latin('un ir ar lai uz no vai par kas jūs', 's as u iem šana ēt', 'ā ē ī ū ie'),
};
